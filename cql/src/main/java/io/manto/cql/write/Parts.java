package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Edit;
import io.manto.core.row.Elements;
import io.manto.core.schema.Column;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.UserType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Expression;
import io.manto.cql.term.Constant;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import org.jspecify.annotations.Nullable;

/** Writes to one element or field of a column that is not frozen. To write null is to delete it. */
final class Parts {
    private Parts() {}

    static Operation element(Column column, Expression key, Term value, TermCompiler terms) {
        Receiver collection = Receiver.of(column);
        if (column.type() instanceof ListType) {
            return listElement(column, terms.compile(key, collection.index()), value);
        }
        return column.type() instanceof MapType
                ? put(column, terms.compile(key, collection.key()), "map key", value)
                : put(column, terms.compile(key, collection.value()), "set element", value);
    }

    /** As {@link #element} with null, but that an unset list position deletes nothing. */
    static Operation deleteElement(Column column, Expression key, TermCompiler terms) {
        if (!(column.type() instanceof ListType)) {
            return element(column, key, Constant.NULL, terms);
        }
        Term index = terms.compile(key, Receiver.of(column).index());
        return new Operation(column, (edits, bindings) -> {
            byte[] position = index.evaluate(bindings);
            if (!Values.isUnset(position)) {
                edits.add(new Edit.SetAt(column.id(), listIndex(position), null), 0);
            }
        });
    }

    static Operation field(Column column, int index, Term value) {
        return put(column, new Constant(Elements.fieldPath(index)), "field", value);
    }

    static int fieldIndex(Column column, UserType type, String field) {
        int index = type.fieldIndex(field);
        if (index < 0) {
            throw INVALID.exception("UDT column %s does not have a field named %s", column.name(), field);
        }
        return index;
    }

    private static Operation put(Column column, Term pathTerm, String pathName, Term term) {
        return new Operation(column, (edits, bindings) -> {
            byte[] path = pathTerm.evaluate(bindings);
            if (path == null || Values.isUnset(path)) {
                throw INVALID.exception("Invalid %s %s", path == null ? "null" : "unset", pathName);
            }
            byte[] value = term.evaluate(bindings);
            if (!Values.isUnset(value)) {
                edits.put(column.id(), path, value);
            }
        });
    }

    private static Operation listElement(Column column, Term index, Term term) {
        return new Operation(column, (edits, bindings) -> {
            int position = listIndex(index.evaluate(bindings));
            byte[] value = term.evaluate(bindings);
            if (!Values.isUnset(value)) {
                edits.add(new Edit.SetAt(column.id(), position, value), Edits.sizeOf(value));
            }
        });
    }

    private static int listIndex(byte @Nullable [] value) {
        if (value == null || value.length == 0) {
            throw INVALID.exception("Invalid %s value for list index", Values.isUnset(value) ? "unset" : "null");
        }
        int index = Values.toInt(value);
        if (index < 0) {
            throw INVALID.exception("List index %d out of bound", index);
        }
        return index;
    }
}
