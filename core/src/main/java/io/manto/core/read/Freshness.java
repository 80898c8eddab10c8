package io.manto.core.read;

/**
 * What a replica must have applied before it answers: this schema version, and unless {@code allowStale}, every write
 * acknowledged before the call and all expiry due by then.
 */
public record Freshness(long schemaVersion, boolean allowStale) {}
