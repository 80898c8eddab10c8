package io.manto.cql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write to one table. */
public sealed interface Modification extends Statement {
    Name table();

    Using using();

    @Nullable
    Condition condition();

    /** The parser does not compare the numbers of columns and values. */
    record Insert(
            Name table,
            List<String> columns,
            List<Expression> values,
            Using using,
            @Nullable Condition condition) implements Modification {}

    /** The document is a string literal or a bind marker. */
    record InsertJson(
            Name table,
            Expression document,
            boolean defaultUnset,
            Using using,
            @Nullable Condition condition) implements Modification {}

    record Update(
            Name table,
            Using using,
            List<Assignment> assignments,
            List<Relation> where,
            @Nullable Condition condition) implements Modification {}

    /** A target is a {@code ColumnName}, or an {@code ElementAccess} or {@code FieldAccess} on one; none means rows. */
    record Delete(
            Name table,
            List<Expression> targets,
            Using using,
            List<Relation> where,
            @Nullable Condition condition) implements Modification {}
}
