package io.manto.view;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyEncoding;
import io.manto.core.row.Cell;
import io.manto.core.row.KeyText;
import io.manto.core.row.Row;
import io.manto.core.row.RowCodec;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.Identifiers;
import io.manto.core.type.ValueText;
import io.manto.delivery.check.Fact;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A view's row, as a check compares it. An aggregate's timestamp is that of its delivery, and its spelling (1.0 or 1.00)
 * depends on the order of its rows, so neither counts.
 */
record ViewFact(Table view, int shard, Row row) implements Fact {
    @Override
    public byte[] key() {
        return row.key().bytes();
    }

    @Override
    public byte[] content() {
        ByteWriter out = new ByteWriter();
        if (isGrouped()) {
            view.columns(Column.Kind.REGULAR)
                    .forEach(column -> KeyEncoding.write(out, column.type(), row.value(column)));
        } else {
            RowCodec.write(out, row);
        }
        return out.toArray();
    }

    @Override
    public String name() {
        return KeyText.of(view, row.key());
    }

    @Override
    public Map<String, String> details() {
        Map<String, String> details = new LinkedHashMap<>();
        for (Column column : view.columns(Column.Kind.REGULAR)) {
            details.put("column " + Identifiers.quoteIfNeeded(column.name()), literal(column) + times(column));
        }
        return details;
    }

    private boolean isGrouped() {
        return Objects.requireNonNull(view.view()).grouped();
    }

    private String literal(Column column) {
        return ValueText.toLiteral(column.type(), row.value(column));
    }

    private String times(Column column) {
        List<Cell> cells = row.cells(column.id());
        if (isGrouped() || cells.isEmpty()) {
            return "";
        }
        return cells.stream()
                .map(cell -> "written at " + cell.timestamp() + (cell.ttl() == 0 ? "" : " with TTL " + cell.ttl()))
                .distinct()
                .collect(Collectors.joining(", ", " (", ")"));
    }
}
