package io.manto.cql.syntax;

/** A statement and the number of bind markers in it. */
public record ParsedStatement(Statement statement, int bindMarkers) {}
