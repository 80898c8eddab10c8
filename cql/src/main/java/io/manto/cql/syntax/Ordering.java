package io.manto.cql.syntax;

/** A column of ORDER BY or CLUSTERING ORDER BY. */
public record Ordering(String column, boolean descending) {}
