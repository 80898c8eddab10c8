package io.manto.cql.syntax;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A term or a selector. One tree serves both: whoever compiles a term refuses the columns in it. No tree is deeper than
 * {@code Limits.EXPRESSION_DEPTH}, so it may be walked by recursion.
 */
public sealed interface Expression {
    /** The expressions directly inside this one, in the order of the text. */
    default List<Expression> children() {
        if (this instanceof ListLiteral list) {
            return list.elements();
        } else if (this instanceof SetLiteral set) {
            return set.elements();
        } else if (this instanceof TupleLiteral tuple) {
            return tuple.elements();
        } else if (this instanceof MapLiteral map) {
            return map.entries().stream()
                    .flatMap(entry -> Stream.of(entry.key(), entry.value()))
                    .toList();
        } else if (this instanceof UserTypeLiteral literal) {
            return literal.fields().stream().map(UserTypeLiteral.Field::value).toList();
        } else if (this instanceof FunctionCall call) {
            return call.arguments();
        } else if (this instanceof Arithmetic arithmetic) {
            return List.of(arithmetic.left(), arithmetic.right());
        } else if (this instanceof ElementAccess access) {
            return List.of(access.collection(), access.key());
        } else if (this instanceof SliceAccess slice) {
            return Stream.of(slice.collection(), slice.from(), slice.to())
                    .filter(Objects::nonNull)
                    .toList();
        }
        return this instanceof Unary unary ? List.of(unary.value()) : List.of();
    }

    /** An expression around one other. */
    sealed interface Unary extends Expression {
        Expression value();
    }

    /**
     * A constant. The text of a string has its quotes and escapes removed; a number or duration keeps its minus sign; a
     * blob keeps its {@code 0x}; booleans and null are in lower case; the special floats are {@code NaN}, {@code -NaN},
     * {@code Infinity} and {@code -Infinity}.
     */
    record Literal(Kind kind, String text) implements Expression {
        public static final Literal NULL = new Literal(Kind.NULL, "null");

        /** How a constant was spelt, which decides the types that it can take. */
        public enum Kind {
            STRING,
            INTEGER,
            FLOAT,
            BOOLEAN,
            UUID,
            HEX,
            DURATION,
            NULL
        }
    }

    /** {@code ?} or {@code :name}. Markers are numbered from 0 in the order of the text, across a whole batch. */
    record BindMarker(int index, @Nullable String name) implements Expression {}

    record ColumnName(String name) implements Expression {}

    record ListLiteral(List<Expression> elements) implements Expression {}

    /** Also {@code {}}, which is an empty map where a map is expected. */
    record SetLiteral(List<Expression> elements) implements Expression {}

    record MapLiteral(List<Entry> entries) implements Expression {
        public record Entry(Expression key, Expression value) {}
    }

    /** Braces whose keys are all bare names. In a selector that is hinted to be a map, the names are columns. */
    record UserTypeLiteral(List<Field> fields) implements Expression {
        public record Field(String name, Expression value) {}
    }

    /** Values in parentheses. A single one is a tuple where a tuple is expected, and otherwise just that value. */
    record TupleLiteral(List<Expression> elements) implements Expression {}

    /** {@code (type) value}. */
    record TypeHint(TypeName type, Expression value) implements Unary {}

    /** {@code CAST(value AS type)}. */
    record Cast(Expression value, TypeName.Scalar type) implements Unary {}

    /** Any call, including {@code token}, {@code writetime}, {@code maxwritetime}, {@code ttl} and aggregates. */
    record FunctionCall(Name function, List<Expression> arguments) implements Expression {}

    /** {@code count(*)}. */
    record CountRows() implements Expression {}

    /** The operator is one of {@code + - * / %}. */
    record Arithmetic(Expression left, char operator, Expression right) implements Expression {}

    record Negation(Expression value) implements Unary {}

    /** {@code value.field}. */
    record FieldAccess(Expression value, String field) implements Unary {}

    /** {@code collection[key]}. */
    record ElementAccess(Expression collection, Expression key) implements Expression {}

    /** {@code collection[from..to]}; one end may be missing. */
    record SliceAccess(
            Expression collection,
            @Nullable Expression from,
            @Nullable Expression to) implements Expression {}
}
