package io.manto.cql.syntax;

import java.util.List;

/** The columns of a PRIMARY KEY clause. */
public record PrimaryKey(List<String> partition, List<String> clustering) {}
