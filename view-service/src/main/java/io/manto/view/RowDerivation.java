package io.manto.view;

import io.manto.core.bytes.Bytes;
import io.manto.core.command.DerivedWrite;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.delivery.Writes;
import io.manto.delivery.derive.Derivation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view with one row for each row of its table. Since a change has the whole row before and after, and a view's rows
 * follow the order of the log alone, no timestamp is ever compared.
 */
final class RowDerivation implements Derivation {
    /** A view row lives until it is deleted, even if only columns that the view leaves out keep the table's row alive. */
    private static final Cell LIVENESS = Cell.of(Cell.LIVENESS, Bytes.EMPTY, 0);

    private final ViewQuery query;
    private final ShardMap shards;
    private final BitSet selected = new BitSet();

    private enum Effect {
        NONE,
        NEW_ROW,
        SAME_KEY,
        CHANGED_KEY,
        GONE
    }

    RowDerivation(ViewQuery query, ShardMap shards) {
        this.query = query;
        this.shards = shards;
        query.view().columns(Column.Kind.REGULAR).forEach(column -> selected.set(column.id()));
    }

    @Override
    public void derive(@Nullable Row before, @Nullable Row after, Writes writes) {
        Row was = viewRow(before);
        Row is = viewRow(after);
        switch (classify(was, is)) {
            case NONE -> {}
            case NEW_ROW -> put(Objects.requireNonNull(is), true, writes);
            case SAME_KEY -> put(Objects.requireNonNull(is), false, writes);
            case CHANGED_KEY -> {
                delete(Objects.requireNonNull(was), writes);
                put(Objects.requireNonNull(is), true, writes);
            }
            case GONE -> delete(Objects.requireNonNull(was), writes);
        }
    }

    /** What the view holds for a row of the table. Cells keep their timestamps and TTLs, for WRITETIME and TTL. */
    @Nullable
    Row viewRow(@Nullable Row row) {
        RowKey key = row == null ? null : query.keyOf(row);
        if (row == null || key == null) {
            return null;
        }
        List<Cell> all = row.cells();
        List<Cell> cells = new ArrayList<>(all.size() + 1);
        cells.add(LIVENESS);
        for (int i = 0; i < all.size(); i++) {
            Cell cell = all.get(i);
            if (cell.isLive() && cell.columnId() >= 0 && selected.get(cell.columnId())) {
                cells.add(cell);
            }
        }
        return new Row(key, cells);
    }

    private Effect classify(@Nullable Row was, @Nullable Row is) {
        if (was == null) {
            return is == null ? Effect.NONE : Effect.NEW_ROW;
        }
        if (is == null) {
            return Effect.GONE;
        }
        if (!was.key().equals(is.key())) {
            return Effect.CHANGED_KEY;
        }
        return sameClustering(was.key(), is.key()) && sameCells(was.cells(), is.cells())
                ? Effect.NONE
                : Effect.SAME_KEY;
    }

    /** The decimals 1.0 and 1.00 are one key, yet a reader can tell them apart. */
    private boolean sameClustering(RowKey first, RowKey second) {
        for (int i = 0; i < query.view().clustering().size(); i++) {
            if (!Arrays.equals(first.clusteringValue(i), second.clusteringValue(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameCells(List<Cell> first, List<Cell> second) {
        boolean same = first.size() == second.size();
        for (int i = 0; same && i < first.size(); i++) {
            Cell one = first.get(i);
            Cell other = second.get(i);
            same = one.columnId() == other.columnId()
                    && one.timestamp() == other.timestamp()
                    && one.ttl() == other.ttl()
                    && one.deadline() == other.deadline()
                    && Arrays.equals(one.path(), other.path())
                    && Arrays.equals(one.value(), other.value());
        }
        return same;
    }

    private void put(Row row, boolean added, Writes writes) {
        writes.send(
                shards.shardOf(row.key().token()),
                new DerivedWrite.PutRow(query.view().storageId(), row, added));
    }

    private void delete(Row row, Writes writes) {
        RowKey key = row.key();
        writes.send(
                shards.shardOf(key.token()),
                new DerivedWrite.DeleteRow(query.view().storageId(), key.bytes()));
    }
}
