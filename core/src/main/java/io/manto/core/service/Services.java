package io.manto.core.service;

/** How this process reaches each service, wherever that runs. */
public record Services(
        StorageService storage,
        DerivedService indexes,
        DerivedService views,
        DeliveryService batches,
        Sources sources) {}
