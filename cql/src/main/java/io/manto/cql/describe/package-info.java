/** DESCRIBE: the schema as the statements that would recreate it, in Cassandra's layout. Safe on any thread. */
@NullMarked
package io.manto.cql.describe;

import org.jspecify.annotations.NullMarked;
