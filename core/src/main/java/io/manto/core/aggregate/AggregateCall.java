package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import org.jspecify.annotations.Nullable;

/** An aggregate of one column's values, or {@code count(*)}. */
public record AggregateCall(AggregateFunction function, int columnId) {
    /** The column id of {@code count(*)}. */
    public static final int ROWS = -1;

    public CqlType argumentType(Table table) {
        return columnId == ROWS ? ScalarType.BLOB : table.column(columnId).type();
    }

    /** What the row gives the aggregate. Null gives nothing. */
    public byte @Nullable [] argument(Table table, Row row) {
        return columnId == ROWS ? Bytes.EMPTY : row.value(table.column(columnId));
    }

    public static AggregateCall read(ByteReader in) {
        return new AggregateCall(in.readEnum(AggregateFunction.class), in.readInt());
    }

    public void write(ByteWriter out) {
        out.writeEnum(function).writeInt(columnId);
    }
}
