package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Outcome;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result of a conditional write: {@code [applied]}, and if that is false, what the conditions found. */
public final class ConditionReport {
    private final Table table;
    private final List<Column> shown;
    private final Set<Column> read;
    private final List<ColumnSpec> appliedOnly;

    /** The rows that the client gets. Their columns depend on the outcome. */
    public record Answer(List<ColumnSpec> columns, List<byte[] @Nullable []> rows) {}

    private ConditionReport(Table table, List<Column> shown, Set<Column> read) {
        this.table = table;
        this.shown = shown;
        this.read = read;
        this.appliedOnly = List.of(new ColumnSpec(table.keyspace(), table.name(), "[applied]", ScalarType.BOOLEAN));
    }

    /** Null if no statement has a condition. */
    static @Nullable ConditionReport of(List<TableWrite> statements, boolean batch) {
        List<TableWrite> writes =
                statements.stream().filter(TableWrite::isConditional).toList();
        if (writes.isEmpty()) {
            return null;
        }
        Table table = writes.get(0).table();
        Set<Column> named = new LinkedHashSet<>(batch ? table.primaryKey() : List.of());
        writes.forEach(write -> write.ifClause().conditions().forEach(condition -> named.add(condition.column())));
        boolean wholeRows = writes.stream().anyMatch(write -> write.ifClause().existence() != null);
        return new ConditionReport(
                table, wholeRows ? table.columns() : List.copyOf(named), readColumns(statements, named));
    }

    /** Throws {@code INVALID} if the shard refused the write. */
    public Answer answer(Outcome outcome) {
        if (outcome instanceof Outcome.Refused refused) {
            throw INVALID.exception("%s", refused.reason());
        }
        List<byte[] @Nullable []> rows = new ArrayList<>();
        if (outcome instanceof Outcome.NotApplied notApplied) {
            notApplied.rows().stream().filter(this::isFound).forEach(row -> rows.add(valuesOf(row)));
        }
        if (rows.isEmpty()) {
            rows.add(new byte[][] {Values.ofBoolean(outcome instanceof Outcome.Applied)});
            return new Answer(appliedOnly, rows);
        }
        List<ColumnSpec> columns = new ArrayList<>(appliedOnly);
        shown.forEach(column -> columns.add(table.spec(column)));
        return new Answer(columns, rows);
    }

    /**
     * Cassandra reads the static columns only if a conditional statement writes one, and the regular ones only if any
     * statement names a regular row. Others, unless a condition names them, show as null.
     */
    private static Set<Column> readColumns(List<TableWrite> writes, Set<Column> named) {
        Table table = writes.get(0).table();
        Set<Column> read = new HashSet<>(named);
        read.addAll(table.primaryKey());
        if (writes.stream()
                .anyMatch(write -> write.isConditional() && write.change().editsStatics())) {
            read.addAll(table.columns(Column.Kind.STATIC));
        }
        if (writes.stream().anyMatch(write -> write.change().namesRegularRows())) {
            read.addAll(table.columns(Column.Kind.REGULAR));
        }
        return read;
    }

    private boolean isFound(Row row) {
        return !row.key().isStatic()
                || read.stream().anyMatch(column -> column.isStatic() && row.value(column) != null);
    }

    private byte[] @Nullable [] valuesOf(Row row) {
        byte[] @Nullable [] values = new byte[1 + shown.size()][];
        values[0] = Values.ofBoolean(false);
        for (int i = 0; i < shown.size(); i++) {
            values[1 + i] = read.contains(shown.get(i)) ? row.value(shown.get(i)) : null;
        }
        return values;
    }
}
