package io.manto.cql.syntax;

import java.util.List;

/** The IF clause of a write. */
public sealed interface Condition {
    record Exists() implements Condition {}

    record NotExists() implements Condition {}

    /** All must hold. Each is a {@code Comparison}, an {@code In} or an {@code InMarker}. */
    record Columns(List<Relation> relations) implements Condition {}
}
