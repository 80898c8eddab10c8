package io.manto.gateway.engine;

import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param keyspace of unqualified names
 * @param role null if nobody has logged in
 */
public record Caller(@Nullable String keyspace, @Nullable String role) {
    public static final Caller ANONYMOUS = new Caller(null, null);

    public Caller withKeyspace(@Nullable String newKeyspace) {
        return new Caller(newKeyspace, role);
    }
}
