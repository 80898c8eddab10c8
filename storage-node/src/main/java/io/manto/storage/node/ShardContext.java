package io.manto.storage.node;

import io.manto.core.error.MantoException;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.Peers;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.RecordLog;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.shard.ShardOptions;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreOptions;
import java.nio.file.Path;

/** All that one shard's replica is given. It outlives the replica, so that opening it again starts no new thread. */
record ShardContext(
        int number,
        StorageSettings settings,
        RecordLog log,
        ShardOptions options,
        CommandLog commands,
        Catalog catalog,
        Peers peers,
        Scheduler applier,
        Scheduler server,
        Scheduler merger) {

    Path directory() {
        return settings.shardDirectory(number);
    }

    boolean hasPeers() {
        return !peers.equals(Peers.NONE);
    }

    String describeStop(MantoException cause) {
        return "Shard " + number + " in " + directory() + " has stopped: " + cause.getMessage();
    }

    Store openStore() {
        return Store.open(
                directory(), new StoreOptions(settings.bufferBytes(), settings.fsync(), new ShardKeyShape(), merger));
    }
}
