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

    /** Of a list or a map. */
    static Operation element(Column column, Expression key, Term value, TermCompiler terms) {
        Receiver collection = Receiver.of(column);
        if (column.type() instanceof ListType) {
            return listElement(column, terms.compile(key, collection.index()), value);
        }
        return put(column, terms.compile(key, collection.key()), "map key", value);
    }

    /** An unset list position or set element deletes nothing, but an unset map key is refused. */
    static Operation deleteElement(Column column, Expression key, TermCompiler terms) {
        if (column.type() instanceof MapType) {
            return element(column, key, Constant.NULL, terms);
        }
        boolean list = column.type() instanceof ListType;
        Term term = terms.compile(
                key, list ? Receiver.of(column).index() : Receiver.of(column).value());
        return new Operation(column, (edits, bindings) -> {
            byte[] selector = term.evaluate(bindings);
            if (Values.isUnset(selector)) {
                return;
            }
            if (list) {
                edits.add(new Edit.SetAt(column.id(), listIndex(selector), null), 0);
            } else {
                edits.put(column.id(), requirePath(selector, "set element"), null);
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
            byte[] path = requirePath(pathTerm.evaluate(bindings), pathName);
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

    private static byte[] requirePath(byte @Nullable [] path, String name) {
        if (path == null || Values.isUnset(path)) {
            throw INVALID.exception("Invalid %s %s", path == null ? "null" : "unset", name);
        }
        return path;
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
