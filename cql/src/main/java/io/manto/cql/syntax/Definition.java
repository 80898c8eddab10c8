package io.manto.cql.syntax;

/** A column or a field being declared. */
public record Definition(String name, TypeName type, boolean isStatic) {}
