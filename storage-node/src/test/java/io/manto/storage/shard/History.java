package io.manto.storage.shard;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.Edit;
import io.manto.core.command.Mutation;
import io.manto.core.command.Mutation.RowWrite;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The model: the winning version of each cell, and every delete that there has ever been, applied when it is read. */
final class History {
    private static final Comparator<Version> PRECEDENCE = Comparator.comparingLong(Version::timestamp)
            .thenComparing(version -> version.value() == null)
            .thenComparing(version -> version.deadline() != Long.MAX_VALUE)
            .thenComparingLong(Version::deadline)
            .thenComparing(Version::value, Arrays::compareUnsigned);

    private final Map<RowKey, Map<Integer, Version>> versions = new HashMap<>();
    private final List<Mutation.RangeDelete> deletes = new ArrayList<>();
    private long now;

    private record Version(long timestamp, byte @Nullable [] value, long deadline) {}

    void pass(long seconds) {
        now += seconds;
        versions.values()
                .forEach(columns -> columns.replaceAll((id, version) ->
                        version.deadline() <= now ? new Version(version.timestamp(), null, 0) : version));
    }

    void add(Mutation mutation) {
        if (mutation instanceof Mutation.RangeDelete delete) {
            deletes.add(delete);
        } else if (mutation instanceof RowWrite write) {
            if (write.kind() == RowWrite.Kind.DELETE) {
                deletes.add(new Mutation.RangeDelete(
                        0, KeyRange.prefixed(write.key().bytes()), write.timestamp()));
            } else if (write.kind() == RowWrite.Kind.INSERT) {
                add(write, Cell.LIVENESS, Bytes.EMPTY);
            }
            write.edits().forEach(edit -> add(write, edit.columnId(), ((Edit.Assign) edit).value()));
        }
    }

    private void add(RowWrite write, int columnId, byte @Nullable [] value) {
        Version version = new Version(write.timestamp(), value, write.ttl() == 0 ? Long.MAX_VALUE : now + write.ttl());
        versions.computeIfAbsent(write.key(), key -> new TreeMap<>())
                .merge(columnId, version, BinaryOperator.maxBy(PRECEDENCE));
    }

    /** Of each live row, its live cells as text. */
    Map<RowKey, List<String>> liveRows() {
        Map<RowKey, List<String>> rows = new HashMap<>();
        versions.forEach((key, columns) -> columns.forEach((columnId, winner) -> {
            boolean deleted = deletes.stream()
                    .anyMatch(
                            delete -> delete.range().contains(key.bytes()) && delete.timestamp() >= winner.timestamp());
            if (winner.value() != null && !deleted) {
                rows.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(describe(columnId, winner.value(), winner.timestamp()));
            }
        }));
        return rows;
    }

    static Map<RowKey, List<String>> describe(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.toMap(
                        Row::key,
                        row -> row.cells().stream()
                                .filter(Cell::isLive)
                                .map(cell -> describe(cell.columnId(), cell.value(), cell.timestamp()))
                                .toList()));
    }

    private static String describe(int columnId, byte[] value, long timestamp) {
        return columnId + "=" + HexFormat.of().formatHex(value) + "@" + timestamp;
    }
}
