package io.manto.cql.syntax;

import org.jspecify.annotations.Nullable;

/** A DESCRIBE statement. */
public sealed interface Describe extends Statement {
    record Cluster() implements Describe {}

    /** {@code DESCRIBE [FULL] SCHEMA}. */
    record Everything(boolean full, boolean internals) implements Describe {}

    /** {@code DESCRIBE TABLES} and the other plurals. */
    record Listing(Kind kind) implements Describe {}

    /** {@code DESCRIBE [ONLY] KEYSPACE [name]}. */
    record OneKeyspace(@Nullable String name, boolean only, boolean internals) implements Describe {}

    /** One thing in a keyspace. Without a kind, a keyspace, table, index, view or source is looked for by name. */
    record Element(@Nullable Kind kind, Name name, boolean internals) implements Describe {}

    /** What can be described. */
    enum Kind {
        KEYSPACE,
        TYPE,
        FUNCTION,
        AGGREGATE,
        TABLE,
        INDEX,
        MATERIALIZED_VIEW,
        SOURCE
    }
}
