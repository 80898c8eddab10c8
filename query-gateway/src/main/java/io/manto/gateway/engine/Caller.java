package io.manto.gateway.engine;

import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param keyspace of unqualified names
 * @param roleId null if nobody has logged in
 */
public record Caller(@Nullable String keyspace, @Nullable Integer roleId) {
    public static final Caller ANONYMOUS = new Caller(null, null);

    public Caller withKeyspace(@Nullable String newKeyspace) {
        return new Caller(newKeyspace, roleId);
    }
}
