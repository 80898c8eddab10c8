/**
 * Where a shard's changes wait to be delivered. The applier writes an {@link io.manto.storage.shard.outbox.Outbox}, and
 * any thread may use it as an {@link io.manto.storage.shard.outbox.OutboxReader}.
 */
@NullMarked
package io.manto.storage.shard.outbox;

import org.jspecify.annotations.NullMarked;
