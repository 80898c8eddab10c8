/**
 * The shard: a deterministic state machine from log records to rows, index entries and outboxes. Start at {@link
 * io.manto.storage.shard.Shard}. A write flows on through {@code table} and {@code derive} to {@code outbox}, and comes
 * back by delivery to {@code view}. One thread applies records; what other threads may call says so.
 */
@NullMarked
package io.manto.storage.shard;

import org.jspecify.annotations.NullMarked;
