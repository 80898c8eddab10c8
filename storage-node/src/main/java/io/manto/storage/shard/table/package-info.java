/**
 * A table's rows on a shard, with their tombstones and their expiry by the shard's clock. Start at {@link
 * io.manto.storage.shard.table.StoredTable}. Only the applier's thread comes here.
 */
@NullMarked
package io.manto.storage.shard.table;

import org.jspecify.annotations.NullMarked;
