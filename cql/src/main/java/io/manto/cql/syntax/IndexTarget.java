package io.manto.cql.syntax;

/** The column of a CREATE INDEX, and which part of it is indexed. */
public record IndexTarget(String column, Part part) {
    /** The word written around the column; {@code PLAIN} if there is none. */
    public enum Part {
        PLAIN,
        KEYS,
        VALUES,
        ENTRIES,
        FULL
    }
}
