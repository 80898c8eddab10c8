package io.manto.core.schema;

import io.manto.core.type.CqlType;

/** A column of a result, or a bind marker, as a client is told of it. */
public record ColumnSpec(String keyspace, String table, String name, CqlType type) {}
