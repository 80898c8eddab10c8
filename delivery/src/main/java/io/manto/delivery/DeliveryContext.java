package io.manto.delivery;

import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Schedulers;
import io.manto.core.service.StorageService;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.micrometer.core.instrument.MeterRegistry;

/** What a service that delivers is built from. */
public record DeliveryContext(
        ShardMap shards,
        Catalog catalog,
        CommandLog log,
        StorageService storage,
        Schedulers schedulers,
        MeterRegistry meters) {}
