package io.manto.core.bulk;

/** The files that go in and out. */
public enum FileFormat {
    CSV,
    /** An object on each line. */
    JSON_LINES,
    /** An array of objects, or objects one after another. */
    JSON
}
