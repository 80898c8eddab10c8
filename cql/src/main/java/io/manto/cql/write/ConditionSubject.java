package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.ColumnPart;
import io.manto.core.command.Condition;
import io.manto.core.error.MantoException;
import io.manto.core.predicate.Operator;
import io.manto.core.schema.Column;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.SetType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Constant;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import io.manto.cql.term.TermList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The left side of a condition, which compiles the rest of it.
 *
 * @param selector gives {@link ColumnPart#selector}; null for the whole column
 * @param receiver takes the values that the subject is compared with
 */
record ConditionSubject(
        int tableId, Column column, @Nullable Term selector, Receiver receiver, TermCompiler terms) {
    static ConditionSubject of(int tableId, Column column, Expression part, TermCompiler terms) {
        Receiver whole = Receiver.of(column);
        CqlType type = column.type();
        if (part instanceof Expression.ElementAccess element) {
            if (!(type instanceof ListType || type instanceof MapType)) {
                throw INVALID.exception(
                        "Invalid element access syntax for %s column %s",
                        type instanceof SetType ? "set" : "non-collection", column.name());
            }
            Term key = terms.compile(element.key(), type instanceof ListType ? whole.index() : whole.key());
            return new ConditionSubject(tableId, column, key, whole.value(), terms);
        }
        if (part instanceof Expression.FieldAccess access) {
            int index = type instanceof UserType user ? user.fieldIndex(access.field()) : -1;
            if (index < 0) {
                throw INVALID.exception("Unknown field %s for column %s", access.field(), column.name());
            }
            return new ConditionSubject(tableId, column, new Constant(Values.ofInt(index)), whole.field(index), terms);
        }
        return new ConditionSubject(tableId, column, null, whole, terms);
    }

    ColumnCondition compare(Relation.Operator operator, Expression value) {
        return switch (operator) {
            case CONTAINS, CONTAINS_KEY -> contains(operator, value);
            case LIKE -> throw INVALID.exception("LIKE is not supported in conditions");
            default -> compare(Operator.valueOf(operator.name()), terms.compile(value, receiver));
        };
    }

    /** An unset value among those listed is passed over. */
    ColumnCondition in(TermList list) {
        return new ColumnCondition(column, (changes, row, bindings) -> {
            List<byte @Nullable []> values = new ArrayList<>();
            long size = 0;
            for (byte[] value : list.evaluate(bindings)) {
                if (!Values.isUnset(value)) {
                    values.add(isEmptyCollection(value) ? null : value);
                    size += Edits.sizeOf(value);
                }
            }
            changes.add(new Condition.In(tableId, row, part(bindings), values), size);
        });
    }

    private ColumnCondition compare(Operator operator, Term term) {
        boolean ordering = operator != Operator.EQUAL && operator != Operator.NOT_EQUAL;
        if (ordering && receiver.type().referencesDuration()) {
            throw INVALID.exception("Slice conditions ( %s ) are not supported on durations", operator.symbol());
        }
        return new ColumnCondition(column, (changes, row, bindings) -> {
            byte[] given = evaluate(term, bindings);
            byte[] value = isEmptyCollection(given) ? null : given;
            if (ordering && value == null) {
                throw badComparison(given == null ? "null" : "an empty " + collectionKind(), operator.symbol());
            }
            changes.add(new Condition.Comparison(tableId, row, part(bindings), operator, value), Edits.sizeOf(value));
        });
    }

    private ColumnCondition contains(Relation.Operator operator, Expression element) {
        boolean mapKey = operator == Relation.Operator.CONTAINS_KEY;
        if (selector != null
                || !(mapKey ? column.type() instanceof MapType : column.type().isCollection())) {
            throw INVALID.exception(
                    "Cannot use %s on non-%s column %s",
                    operator.symbol(), mapKey ? "map" : "collection", receiver.name());
        }
        Term term = terms.compile(element, mapKey ? receiver.key() : receiver.value());
        return new ColumnCondition(column, (changes, row, bindings) -> {
            byte[] value = evaluate(term, bindings);
            if (value == null) {
                throw badComparison("null", operator.symbol());
            }
            changes.add(new Condition.Contains(tableId, row, column.id(), mapKey, value), value.length);
        });
    }

    private ColumnPart part(Bindings bindings) {
        if (selector == null) {
            return new ColumnPart(column.id(), null);
        }
        byte[] key = evaluate(selector, bindings);
        boolean list = column.type() instanceof ListType;
        if (key == null || (list && key.length == 0)) {
            throw INVALID.exception("Invalid null value for %s element access", collectionKind());
        }
        if (list && Values.toInt(key) < 0) {
            throw INVALID.exception("Invalid negative list index %d", Values.toInt(key));
        }
        return new ColumnPart(column.id(), key);
    }

    /** A collection that is not frozen is null once it has no elements. */
    private boolean isEmptyCollection(byte @Nullable [] value) {
        return selector == null
                && column.type().isCollection()
                && column.type().isMultiCell()
                && Edits.sizeOf(value) == Integer.BYTES;
    }

    private String collectionKind() {
        if (column.type() instanceof MapType) {
            return "map";
        }
        return column.type() instanceof SetType ? "set" : "list";
    }

    private static byte @Nullable [] evaluate(Term term, Bindings bindings) {
        byte[] value = term.evaluate(bindings);
        if (Values.isUnset(value)) {
            throw INVALID.exception("Invalid 'unset' value in condition");
        }
        return value;
    }

    private static MantoException badComparison(String operand, String operator) {
        return INVALID.exception("Invalid comparison with %s for operator \"%s\"", operand, operator);
    }
}
