package io.manto.gateway.engine;

import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.SchemaLease;
import io.manto.core.service.Services;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;

/** All that plans run on. */
public record Backend(
        ShardMap shards, Catalog catalog, CommandLog log, Services services, Scheduler scheduler, SchemaLease lease) {
    /** For the only gateway. */
    public Backend(ShardMap shards, Catalog catalog, CommandLog log, Services services, Scheduler scheduler) {
        this(shards, catalog, log, services, scheduler, SchemaLease.PERPETUAL);
    }
}
