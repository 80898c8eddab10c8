package io.manto.storage.node;

import io.manto.core.runtime.Scheduler;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.RecordLog;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.shard.ShardOptions;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreOptions;

/** All that one shard's replica is given. It outlives the replica, so that opening it again starts no new thread. */
record ShardContext(
        int number,
        StorageSettings settings,
        RecordLog log,
        ShardOptions options,
        CommandLog commands,
        Catalog catalog,
        Scheduler applier,
        Scheduler server,
        Scheduler merger) {

    Store openStore() {
        return Store.open(
                settings.shardDirectory(number),
                new StoreOptions(settings.bufferBytes(), settings.fsync(), new ShardKeyShape(), merger));
    }
}
