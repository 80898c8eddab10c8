package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.Identifiers;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.cql.syntax.IndexTarget.Part;
import java.util.List;

/** Which parts of which columns can be indexed, and how they are written. */
public final class IndexTargets {
    private IndexTargets() {}

    /** The indexed column as CQL: {@code c} or {@code keys(c)}. */
    public static String toCql(Table table, Index index) {
        String column = Identifiers.quoteIfNeeded(table.column(index.columnId()).name());
        return index.target() == Index.Target.SIMPLE
                ? column
                : Ascii.toLowerCase(index.target().name()) + "(" + column + ")";
    }

    static Index.Target check(Table table, Column column, Part written) {
        checkColumn(table, column);
        CqlType type = column.type();
        Part part = written == Part.PLAIN && type.isCollection() ? Part.VALUES : written;
        String word = Ascii.toLowerCase(part.name());
        boolean frozenCollection = type.isCollection() && !type.isMultiCell();
        if (frozenCollection && part != Part.FULL) {
            throw INVALID.exception(
                    "Cannot create %s() index on frozen column %s. Frozen collections are immutable and must be fully"
                            + " indexed by using the 'full(%s)' modifier",
                    word, column.name(), column.name());
        }
        if (!frozenCollection && part == Part.FULL) {
            throw INVALID.exception("full() indexes can only be created on frozen collections");
        }
        if (!type.isCollection() && part != Part.PLAIN) {
            throw INVALID.exception(
                    "Cannot create %s() index on %s. Non-collection columns only support simple indexes",
                    word, column.name());
        }
        if (!(type instanceof MapType) && (part == Part.KEYS || part == Part.ENTRIES)) {
            throw INVALID.exception("Cannot create index on %s of column %s with non-map type", word, column.name());
        }
        return part == Part.PLAIN ? Index.Target.SIMPLE : Index.Target.valueOf(part.name());
    }

    private static void checkColumn(Table table, Column column) {
        CqlType type = column.type();
        if (type.referencesDuration()) {
            throw INVALID.exception("Secondary indexes are not supported on %s", holder(type));
        }
        if (table.partitionKey().equals(List.of(column))) {
            throw INVALID.exception("Cannot create secondary index on the only partition key column %s", column.name());
        }
        if (type instanceof UserType && type.isMultiCell()) {
            throw INVALID.exception("Cannot create index on non-frozen UDT column %s", column.name());
        }
    }

    private static String holder(CqlType type) {
        if (type == ScalarType.DURATION) {
            return "duration columns";
        }
        return (type.isCollection() ? "collections" : type instanceof TupleType ? "tuples" : "UDTs")
                + " containing durations";
    }
}
