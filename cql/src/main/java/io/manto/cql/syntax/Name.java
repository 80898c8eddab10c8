package io.manto.cql.syntax;

import io.manto.core.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** The name of a table, view, index, type, source or function, with its keyspace if one was written. */
public record Name(@Nullable String keyspace, String name) {
    /** The keyspace written in the statement, or else the session's. */
    public String keyspaceOr(@Nullable String sessionKeyspace) {
        if (keyspace != null) {
            return keyspace;
        }
        if (sessionKeyspace == null) {
            throw ErrorCode.INVALID.exception(
                    "No keyspace has been specified. USE a keyspace, or explicitly specify keyspace.tablename");
        }
        return sessionKeyspace;
    }

    @Override
    public String toString() {
        return keyspace == null ? name : keyspace + "." + name;
    }
}
