package io.manto.core.service;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One process of the database, for an operator.
 *
 * @param address where the other nodes call it, if they do
 * @param shards how many are placed on it
 * @param silentMillis since its last heartbeat
 */
public record NodeStatus(
        String name,
        UUID id,
        List<String> roles,
        @Nullable String address,
        @Nullable String cqlAddress,
        State state,
        long schemaVersion,
        int shards,
        long silentMillis) {
    public enum State {
        UP,
        DOWN,
        RETIRING,
        RETIRED
    }
}
