package io.manto.cql.syntax;

/** {@code from TO to}, for a column or a field. */
public record Rename(String from, String to) {}
