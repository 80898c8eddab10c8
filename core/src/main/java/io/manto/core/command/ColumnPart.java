package io.manto.core.command;

import io.manto.core.predicate.Operator;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a condition looks at: a column, or an element or field of one, frozen or not.
 *
 * @param selector null for the whole column. Otherwise a map's key, or a list's position or field's number as an int.
 */
@SuppressWarnings("ArrayRecordComponent") // Conditions are never compared.
public record ColumnPart(int columnId, byte @Nullable [] selector) {
    /** Whether the row's value stands in the relation to any of the candidates. */
    boolean compares(Table table, Row row, Operator operator, List<byte @Nullable []> candidates) {
        Column column = table.column(columnId);
        CqlType type = column.type();
        byte[] actual = row.value(column);
        if (selector != null) {
            actual = actual == null ? null : select(type, actual, selector);
            type = typeOfPart(type, selector);
        }
        for (byte[] candidate : candidates) {
            boolean holds = (actual == null || candidate == null)
                    ? operator == (actual == null && candidate == null ? Operator.EQUAL : Operator.NOT_EQUAL)
                    : operator.holds(type.compare(actual, candidate));
            if (holds) {
                return true;
            }
        }
        return false;
    }

    private static CqlType typeOfPart(CqlType type, byte[] selector) {
        List<CqlType> subtypes = type.subtypes();
        return subtypes.get(type.isCollection() ? subtypes.size() - 1 : Values.toInt(selector));
    }

    private static byte @Nullable [] select(CqlType type, byte[] whole, byte[] selector) {
        if (type instanceof MapType map) {
            return Composites.mapValue(map.key(), whole, selector);
        }
        int position = Values.toInt(selector);
        if (type instanceof ListType) {
            List<byte[]> elements = Composites.unpackElements(whole);
            return position < elements.size() ? elements.get(position) : null;
        }
        return Composites.field(whole, position);
    }
}
