package io.manto.gateway.bulk;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.api.v1.Row;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Composites;
import io.manto.core.type.Values;
import io.manto.cql.write.RowWriter;
import io.manto.gateway.grpc.ValueReader;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns gRPC rows into valid values by column id. */
final class TypedRows {
    private final Table table;
    private final List<Column> columns;

    TypedRows(Table table, List<String> names) {
        this.table = table;
        columns = names.stream().map(table::column).toList();
        if (Set.copyOf(names).size() < names.size() || !columns.containsAll(table.partitionKey())) {
            throw INVALID.exception("The columns must include the primary key, and none twice");
        }
    }

    byte[] @Nullable [] read(Row row) {
        if (row.getValuesCount() != columns.size()) {
            throw INVALID.exception("Expected %d values, but found %d", columns.size(), row.getValuesCount());
        }
        byte[] @Nullable [] values = RowWriter.blankRow(table);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            try {
                values[column.id()] = valid(column, ValueReader.read(column.type(), row.getValues(i)));
            } catch (MantoException e) {
                throw INVALID.exception("Column %s: %s", column.name(), e.getMessage());
            }
        }
        return values;
    }

    private static byte @Nullable [] valid(Column column, byte @Nullable [] value) {
        if (value == null || Values.isUnset(value)) {
            return value;
        }
        column.type().validate(value);
        return Composites.normalize(column.type(), value);
    }
}
