package io.manto.delivery;

import io.manto.core.command.Parcel;

/** A parcel on its way to a shard, with the schema version that it was mapped by and a bound on its encoded size. */
public record Shipment(int shard, long schemaVersion, Parcel parcel, int bytes) {}
