package io.manto.cql.where;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Column;
import io.manto.core.type.Composites;
import io.manto.core.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses null and unset values, in the words that Cassandra has for each place. */
final class BoundValues {
    private BoundValues() {}

    static byte[] ofKey(byte @Nullable [] value, Column column) {
        if (value == null) {
            throw ErrorCode.INVALID.exception("Invalid null value in condition for column %s", column.name());
        }
        if (Values.isUnset(value)) {
            throw ErrorCode.INVALID.exception("Invalid unset value for column %s", column.name());
        }
        return value;
    }

    static byte[] ofFilter(byte @Nullable [] value, String role, Column column) {
        if (value == null || Values.isUnset(value)) {
            throw ErrorCode.INVALID.exception(
                    "Unsupported %s %s for column %s", value == null ? "null" : "unset", role, column.name());
        }
        return value;
    }

    /** One value for each of the columns. */
    static byte[][] ofTuple(byte @Nullable [] tuple, List<Column> columns) {
        List<byte @Nullable []> fields = Composites.unpackFields(ofKey(tuple, columns.get(0)));
        byte[][] values = new byte[columns.size()][];
        for (int i = 0; i < values.length; i++) {
            values[i] = ofKey(i < fields.size() ? fields.get(i) : null, columns.get(i));
        }
        return values;
    }
}
