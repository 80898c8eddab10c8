/**
 * INSERT, UPDATE, DELETE and BATCH. {@link io.manto.cql.write.PreparedWrite} checks a statement against the schema
 * once; any number of threads then bind it to mutations and conditions. All that can be wrong with a write, short of
 * what depends on stored rows, is refused here, since a shard must be able to apply whatever reaches its log.
 */
@NullMarked
package io.manto.cql.write;

import org.jspecify.annotations.NullMarked;
