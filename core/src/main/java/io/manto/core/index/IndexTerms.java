package io.manto.core.index;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.key.KeyEncoding;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.SetType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An index's terms: values as keys, so that none is a prefix of another and their byte order is the values' order.
 * Index upkeep is the difference between the terms of a row before and after.
 */
public final class IndexTerms {
    private IndexTerms() {}

    /**
     * The terms of a live row, sorted and distinct. A static row has terms only for static and partition key columns,
     * and other rows have none for static columns. A null has a term where ORDER BY can use it: in an index of a whole
     * value that is kept with the row.
     *
     * @throws io.manto.core.error.MantoException if a value is too long to index
     */
    public static List<byte[]> of(Table table, Index index, Row row) {
        Column column = table.column(index.columnId());
        if (column.kind() != Column.Kind.PARTITION_KEY
                && column.isStatic() != row.key().isStatic()) {
            return List.of();
        }
        byte[] value = row.value(column);
        if (index.target().isWholeValue()) {
            return value == null && index.kind() == Index.Kind.GLOBAL ? List.of() : List.of(term(column, index, value));
        }
        if (value == null) {
            return List.of();
        }
        Set<byte[]> terms = new TreeSet<>(Arrays::compareUnsigned);
        if (column.type() instanceof MapType) {
            List<byte[]> entries = Composites.unpackEntries(value);
            for (int i = 0; i < entries.size(); i += 2) {
                terms.add(
                        switch (index.target()) {
                            case ENTRIES -> entryTerm(column, index, entries.get(i), entries.get(i + 1));
                            case KEYS -> term(column, index, entries.get(i));
                            default -> term(column, index, entries.get(i + 1));
                        });
            }
        } else {
            Composites.unpackElements(value).forEach(element -> terms.add(term(column, index, element)));
        }
        return List.copyOf(terms);
    }

    /** The term of a value, element or map key, which this folds. */
    public static byte[] term(Column column, Index index, byte @Nullable [] value) {
        return foldedTerm(column, index, value == null ? null : index.folding().apply(checked(index, value)));
    }

    /** The term of a value that is folded already, as a predicate's is. */
    public static byte[] foldedTerm(Column column, Index index, byte @Nullable [] value) {
        ByteWriter out = new ByteWriter(value == null ? 1 : value.length + 4);
        KeyEncoding.write(out, termType(column, index), value);
        return out.toArray();
    }

    /** The term of a map entry, in an index of {@link Index.Target#ENTRIES}. */
    public static byte[] entryTerm(Column column, Index index, byte[] key, byte[] value) {
        MapType map = (MapType) column.type();
        ByteWriter out = new ByteWriter();
        KeyEncoding.write(out, map.key(), checked(index, key));
        KeyEncoding.write(out, map.value(), checked(index, value));
        return out.toArray();
    }

    /** Where the term that starts at {@code offset} ends. */
    public static int skip(Column column, Index index, byte[] key, int offset) {
        if (index.target() == Index.Target.ENTRIES && column.type() instanceof MapType map) {
            return KeyEncoding.skip(map.value(), key, KeyEncoding.skip(map.key(), key, offset));
        }
        return KeyEncoding.skip(termType(column, index), key, offset);
    }

    private static CqlType termType(Column column, Index index) {
        CqlType type = column.type();
        if (index.target().isWholeValue()) {
            return type;
        }
        if (type instanceof MapType map) {
            return index.target() == Index.Target.KEYS ? map.key() : map.value();
        }
        return type instanceof SetType set ? set.element() : ((ListType) type).element();
    }

    private static byte[] checked(Index index, byte[] value) {
        if (value.length > Limits.KEY_BYTES) {
            throw ErrorCode.INVALID.exception(
                    "Cannot index value of size %d for index %s (maximum allowed size=%d)",
                    value.length, index.name(), Limits.KEY_BYTES);
        }
        return value;
    }
}
