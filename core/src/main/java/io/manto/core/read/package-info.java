/** What a gateway asks of one shard, and the answers. */
@NullMarked
package io.manto.core.read;

import org.jspecify.annotations.NullMarked;
