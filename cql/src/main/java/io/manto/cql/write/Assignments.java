package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Edit;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Assignment;
import io.manto.cql.syntax.Expression;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import java.util.List;
import java.util.function.BiFunction;

/** Compiles one item of a SET clause. An unset value changes nothing, and nor does adding or removing null. */
record Assignments(Column column, Assignment assignment, TermCompiler terms) {
    Operation compile() {
        if (assignment instanceof Assignment.Replace) {
            return replace();
        }
        if (assignment instanceof Assignment.SetElement set) {
            return setElement(set.key());
        }
        if (assignment instanceof Assignment.SetField set) {
            return setField(set.field());
        }
        if (assignment instanceof Assignment.Prepend) {
            return prepend();
        }
        boolean add = assignment instanceof Assignment.Add;
        return column.type() == ScalarType.COUNTER ? increment(add) : changeCollection(add);
    }

    private Operation replace() {
        Term value = value(Receiver.of(column));
        if (column.type() == ScalarType.COUNTER) {
            throw INVALID.exception(
                    "Cannot set the value of counter column %s (counters can only be incremented/decremented, not set)",
                    column.name());
        }
        return Operation.assign(column, value);
    }

    private Operation setElement(Expression key) {
        if (!column.type().isCollection()) {
            throw refusal("non collection");
        }
        if (!column.type().isMultiCell()) {
            throw refusal("frozen collection");
        }
        if (column.type() instanceof SetType) {
            throw refusal("set");
        }
        return Parts.element(column, key, value(Receiver.of(column).value()), terms);
    }

    private Operation setField(String field) {
        if (!(column.type() instanceof UserType type)) {
            throw refusal("non-UDT");
        }
        if (type.frozen()) {
            throw refusal("frozen UDT");
        }
        int index = Parts.fieldIndex(column, type, field);
        return Parts.field(column, index, value(Receiver.of(column).field(index)));
    }

    private Operation prepend() {
        if (!(column.type() instanceof ListType type)) {
            throw refusal("non list");
        }
        if (type.frozen()) {
            throw refusal("frozen list");
        }
        return editList(Edit.Prepend::new);
    }

    private Operation increment(boolean add) {
        Term term = value(Receiver.of(column));
        int id = column.id();
        return new Operation(column, (edits, bindings) -> {
            byte[] value = term.evaluate(bindings);
            if (Values.isUnset(value)) {
                return;
            }
            if (value == null || value.length == 0) {
                throw INVALID.exception("Invalid null value for counter increment/decrement");
            }
            long amount = Values.toLong(value);
            if (!add && amount == Long.MIN_VALUE) {
                throw INVALID.exception(
                        "The negation of %d overflows supported counter precision (signed 8 bytes integer)", amount);
            }
            edits.add(new Edit.Increment(id, add ? amount : -amount), Long.BYTES);
        });
    }

    private Operation changeCollection(boolean add) {
        CqlType type = column.type();
        if (!type.isCollection()) {
            throw refusal(type instanceof ScalarType ? "non counter" : "tuple");
        }
        if (!type.isMultiCell()) {
            throw refusal("frozen collection");
        }
        if (type instanceof ListType) {
            return editList(add ? Edit.Append::new : Edit.Discard::new);
        }
        if (type instanceof MapType && add) {
            return putEntries();
        }
        if (type instanceof MapType && assignment.value() instanceof Expression.MapLiteral) {
            throw INVALID.exception(
                    "Value for a map substraction has to be a set, but was: '%s'", terms.argument(assignment.value()));
        }
        return putOrRemovePaths(add);
    }

    private Operation editList(BiFunction<Integer, List<byte[]>, Edit> edit) {
        int id = column.id();
        return withParts(column.type(), (edits, elements, bytes) -> {
            edits.add(edit.apply(id, elements), bytes);
            edits.addElements(elements.size());
        });
    }

    private Operation putEntries() {
        int id = column.id();
        return withParts(column.type(), (edits, entries, bytes) -> {
            for (int i = 0; i < entries.size(); i += 2) {
                edits.put(id, entries.get(i), entries.get(i + 1));
            }
        });
    }

    /** A set's elements, or a map's keys. */
    private Operation putOrRemovePaths(boolean put) {
        int id = column.id();
        return withParts(new SetType(column.type().subtypes().get(0), false), (edits, paths, bytes) -> {
            for (byte[] path : paths) {
                edits.put(id, path, put ? Bytes.EMPTY : null);
            }
        });
    }

    private Operation withParts(CqlType collectionType, PartsEditor editor) {
        Term term = value(new Receiver(column.name(), collectionType));
        return new Operation(column, (edits, bindings) -> {
            byte[] collection = term.evaluate(bindings);
            if (collection != null && collection.length > Integer.BYTES) {
                editor.edit(edits, Composites.unpackElements(collection), collection.length);
            }
        });
    }

    private Term value(Receiver receiver) {
        return terms.compile(assignment.value(), receiver);
    }

    private MantoException refusal(String kind) {
        return INVALID.exception("Invalid operation (%s) for %s column %s", text(), kind, column.name());
    }

    private String text() {
        String name = column.name();
        String value = terms.argument(assignment.value()).toString();
        if (assignment instanceof Assignment.SetElement set) {
            return name + "[" + terms.argument(set.key()) + "] = " + value;
        }
        if (assignment instanceof Assignment.SetField set) {
            return name + "." + set.field() + " = " + value;
        }
        if (assignment instanceof Assignment.Prepend) {
            return name + " = " + value + " + " + name;
        }
        return name + " = " + name + (assignment instanceof Assignment.Add ? " + " : " - ") + value;
    }

    @FunctionalInterface
    private interface PartsEditor {
        void edit(Edits edits, List<byte[]> parts, int bytes);
    }
}
