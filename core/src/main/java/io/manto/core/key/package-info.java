/** Keys whose unsigned byte order is Cassandra's order of rows, their ranges, and the shards that own them. */
@NullMarked
package io.manto.core.key;

import org.jspecify.annotations.NullMarked;
