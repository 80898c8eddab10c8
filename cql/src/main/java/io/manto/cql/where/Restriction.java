package io.manto.cql.where;

import io.manto.core.error.ErrorCode;
import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Operator;
import io.manto.core.predicate.Predicate;
import io.manto.core.schema.Column;
import io.manto.core.type.Identifiers;
import io.manto.core.type.Values;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A checked relation. Its {@code toString} names it, without its values, for a person. */
public sealed interface Restriction {
    /** The columns that it restricts directly: none for a token, an AND or an OR. */
    List<Column> columns();

    /** What a row must pass. {@code foldings} says how the texts of each restriction on one column compare. */
    Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings);

    /** A restriction that one column's value decides. */
    sealed interface OnColumn extends Restriction {
        Column column();

        Predicate bind(Bindings bindings, Folding folding);

        @Override
        default Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            return bind(bindings, foldings.apply(this));
        }

        @Override
        default List<Column> columns() {
            return List.of(column());
        }
    }

    record And(List<Restriction> parts) implements Restriction {
        @Override
        public List<Column> columns() {
            return List.of();
        }

        @Override
        public Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            return parts.isEmpty() ? Predicate.ALWAYS : Predicate.allOf(bindAll(parts, bindings, foldings));
        }

        @Override
        public String toString() {
            return parts.stream().map(Restriction::toString).collect(Collectors.joining(" AND "));
        }
    }

    record Or(List<Restriction> parts) implements Restriction {
        @Override
        public List<Column> columns() {
            return List.of();
        }

        @Override
        public Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            return new Predicate.Or(bindAll(parts, bindings, foldings));
        }

        @Override
        public String toString() {
            return parts.stream().map(Restriction::toString).collect(Collectors.joining(" OR ", "(", ")"));
        }
    }

    record Comparison(Column column, Operator operator, Term value) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            byte[] bound = BoundValues.ofFilter(value.evaluate(bindings), "value", column);
            return new Predicate.Comparison(column.id(), operator, folding.apply(bound), folding);
        }

        @Override
        public String toString() {
            return nameOf(column) + ' ' + operator.symbol() + " ?";
        }
    }

    record In(Column column, boolean negated, TermList values) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            SortedSet<byte[]> sorted = new TreeSet<>(column.type());
            for (byte[] value : values.evaluate(bindings)) {
                if (value != null || negated) {
                    sorted.add(folding.apply(BoundValues.ofFilter(value, "value", column)));
                }
            }
            return new Predicate.In(column.id(), negated, List.copyOf(sorted), folding);
        }

        @Override
        public String toString() {
            return nameOf(column) + (negated ? " NOT IN ?" : " IN ?");
        }
    }

    /** CONTAINS, or CONTAINS KEY. */
    record Contains(Column column, boolean key, Term value) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            byte[] bound = folding.apply(BoundValues.ofFilter(value.evaluate(bindings), "value", column));
            return key
                    ? new Predicate.ContainsKey(column.id(), bound, folding)
                    : new Predicate.Contains(column.id(), bound, folding);
        }

        @Override
        public String toString() {
            return nameOf(column) + (key ? " CONTAINS KEY ?" : " CONTAINS ?");
        }
    }

    record MapEntry(Column column, Term key, Term value) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            return new Predicate.MapEntry(
                    column.id(),
                    BoundValues.ofFilter(key.evaluate(bindings), "map key", column),
                    BoundValues.ofFilter(value.evaluate(bindings), "map value", column));
        }

        @Override
        public String toString() {
            return nameOf(column) + "[?] = ?";
        }
    }

    /** As in Cassandra, {@code %} is a wildcard only as the first or last character of a pattern. */
    record Like(Column column, Term pattern) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            byte[] bound = BoundValues.ofFilter(pattern.evaluate(bindings), "value", column);
            boolean anyBefore = bound.length > 0 && bound[0] == '%';
            boolean anyAfter = bound.length > 0 && bound[bound.length - 1] == '%';
            int start = anyBefore ? 1 : 0;
            int end = bound.length - (anyAfter ? 1 : 0);
            if (start >= end) {
                throw ErrorCode.INVALID.exception("LIKE value can't be empty.");
            }
            return new Predicate.Like(
                    column.id(), anyBefore, folding.apply(Arrays.copyOfRange(bound, start, end)), anyAfter, folding);
        }

        @Override
        public String toString() {
            return nameOf(column) + " LIKE ?";
        }
    }

    record NotNull(Column column) implements OnColumn {
        @Override
        public Predicate bind(Bindings bindings, Folding folding) {
            return new Predicate.NotNull(column.id());
        }

        @Override
        public String toString() {
            return nameOf(column) + " IS NOT NULL";
        }
    }

    /** Of consecutive clustering columns. The term is a tuple. */
    record TupleComparison(List<Column> columns, Operator operator, Term tuple) implements Restriction {
        @Override
        public Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            return compare(columns, operator, tuple.evaluate(bindings));
        }

        @Override
        public String toString() {
            return '(' + namesOf(columns) + ") " + operator.symbol() + " ?";
        }
    }

    record TupleIn(List<Column> columns, boolean negated, TermList tuples) implements Restriction {
        @Override
        public Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            List<Predicate> parts = new ArrayList<>();
            for (byte[] tuple : tuples.evaluate(bindings)) {
                parts.add(compare(columns, negated ? Operator.NOT_EQUAL : Operator.EQUAL, tuple));
            }
            return negated ? new Predicate.And(parts) : new Predicate.Or(parts);
        }

        @Override
        public String toString() {
            return '(' + namesOf(columns) + (negated ? ") NOT IN ?" : ") IN ?");
        }
    }

    record Token(Operator operator, Term value) implements Restriction {
        @Override
        public List<Column> columns() {
            return List.of();
        }

        @Override
        public Predicate bind(Bindings bindings, Function<OnColumn, Folding> foldings) {
            return new Predicate.Token(operator, token(bindings));
        }

        long token(Bindings bindings) {
            byte[] token = value.evaluate(bindings);
            if (token == null || token.length == 0) {
                throw ErrorCode.INVALID.exception("Invalid %s token value", Values.isUnset(token) ? "unset" : "null");
            }
            return Values.toLong(token);
        }

        @Override
        public String toString() {
            return "token " + operator.symbol() + " ?";
        }
    }

    /** The restrictions at any depth that are neither an AND nor an OR. */
    default List<Restriction> leaves() {
        List<Restriction> parts = this instanceof And and ? and.parts() : this instanceof Or or ? or.parts() : null;
        return parts == null
                ? List.of(this)
                : parts.stream().flatMap(part -> part.leaves().stream()).toList();
    }

    static String namesOf(List<Column> columns) {
        return columns.stream().map(Restriction::nameOf).collect(Collectors.joining(", "));
    }

    static String nameOf(Column column) {
        return Identifiers.quoteIfNeeded(column.name());
    }

    private static List<Predicate> bindAll(
            List<Restriction> parts, Bindings bindings, Function<OnColumn, Folding> foldings) {
        List<Predicate> bound = new ArrayList<>(parts.size());
        for (Restriction part : parts) {
            bound.add(part.bind(bindings, foldings));
        }
        return bound;
    }

    private static Predicate compare(List<Column> columns, Operator operator, byte @Nullable [] tuple) {
        return new Predicate.TupleComparison(
                columns.stream().map(Column::id).toList(), operator, List.of(BoundValues.ofTuple(tuple, columns)));
    }
}
