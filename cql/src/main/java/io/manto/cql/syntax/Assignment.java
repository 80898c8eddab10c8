package io.manto.cql.syntax;

/** One item of an UPDATE's SET clause. */
public sealed interface Assignment {
    String column();

    Expression value();

    /** {@code column = value}. */
    record Replace(String column, Expression value) implements Assignment {}

    /** {@code column = column + value} or {@code column += value}. */
    record Add(String column, Expression value) implements Assignment {}

    /** {@code column = column - value} or {@code column -= value}. */
    record Subtract(String column, Expression value) implements Assignment {}

    /** {@code column = value + column}. */
    record Prepend(String column, Expression value) implements Assignment {}

    /** {@code column[key] = value}. */
    record SetElement(String column, Expression key, Expression value) implements Assignment {}

    /** {@code column.field = value}. */
    record SetField(String column, String field, Expression value) implements Assignment {}
}
