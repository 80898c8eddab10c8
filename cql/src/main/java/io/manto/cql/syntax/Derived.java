package io.manto.cql.syntax;

/** What REBUILD and CHECK work on. */
public enum Derived {
    INDEX,
    VIEW
}
