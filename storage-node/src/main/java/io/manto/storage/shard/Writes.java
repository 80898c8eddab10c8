package io.manto.storage.shard;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.manto.core.command.Condition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.merge.RowSize;
import io.manto.core.merge.RowUpdate;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.shard.table.StoredTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Applies a command's mutations as one. All that can refuse them happens before the first is written. */
final class Writes {

    private final Tables tables;
    private final ShardClock clock;

    private record Address(int tableId, RowKey key) {}

    /** A row that the command edits, and the lowest timestamp with which it does. */
    private static final class EditedRow {
        final StoredTable table;
        final Row stored;
        final RowUpdate update;
        long earliest = Long.MAX_VALUE;

        EditedRow(StoredTable table, RowKey key, long nowSeconds) {
            this.table = table;
            this.stored = table.load(key);
            this.update = new RowUpdate(table.table(), table.tidy(stored), nowSeconds);
        }
    }

    Writes(Tables tables, ShardClock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** Only a write whose client waits for the outcome, and so is {@code unacknowledged}, is held to the size of a row. */
    Outcome apply(List<Mutation> mutations, List<Condition> conditions, boolean unacknowledged) {
        if (conditions.isEmpty()) {
            return write(mutations, clock.nextTimestamp(), false, unacknowledged);
        }
        Outcome verdict = Conditions.check(tables, conditions, mutations);
        return verdict instanceof Outcome.Applied ? write(mutations, winningTimestamp(mutations), true, true) : verdict;
    }

    /** Above whatever could keep the mutations from taking effect. */
    private long winningTimestamp(List<Mutation> mutations) {
        long next = clock.nextTimestamp();
        long toBeat = next - 1;
        for (Mutation mutation : mutations) {
            StoredTable table = tables.table(mutation.tableId());
            if (table != null && mutation instanceof Mutation.RowWrite write) {
                toBeat = Math.max(toBeat, RowUpdate.timestampToBeat(table.tidy(table.load(write.key())), write));
                toBeat = Math.max(toBeat, table.tombstones().over(write.key(), next));
            } else if (table != null
                    && mutation instanceof Mutation.RangeDelete delete
                    && !delete.range().isEmpty()) {
                toBeat = Math.max(toBeat, table.latestIn(delete.range()));
            }
        }
        return LongMath.saturatedAdd(toBeat, mutations.stream().anyMatch(this::clearsRange) ? 2 : 1);
    }

    /** Whether it deletes a range or a partition, which may be a single row. */
    private boolean clearsRange(Mutation mutation) {
        StoredTable table = tables.table(mutation.tableId());
        return !(mutation instanceof Mutation.RowWrite write)
                || (write.kind() == Mutation.RowWrite.Kind.DELETE
                        && table != null
                        && table.table().clustering().isEmpty());
    }

    /** {@code chosen} is the timestamp of the mutations that have none or, if {@code imposed}, of all. */
    private Outcome write(List<Mutation> mutations, long chosen, boolean imposed, boolean unacknowledged) {
        Map<Address, EditedRow> edited = new LinkedHashMap<>(mutations.size() * 2);
        List<Mutation.RangeDelete> rangeDeletes = new ArrayList<>(0);
        for (int i = 0; i < mutations.size(); i++) {
            Mutation mutation = mutations.get(i);
            StoredTable table = tables.table(mutation.tableId());
            if (table == null) {
                continue;
            }
            long timestamp = imposed || mutation.timestamp() == Mutation.NO_TIMESTAMP ? chosen : mutation.timestamp();
            if (imposed && clearsRange(mutation)) {
                // As in Cassandra, a conditional batch can clear a partition or a range and fill it again.
                timestamp--;
            }
            Mutation simplest = simplify(table.table(), mutation);
            if (simplest instanceof Mutation.RowWrite write) {
                EditedRow row = edited.computeIfAbsent(
                        new Address(write.tableId(), write.key()),
                        address -> new EditedRow(table, address.key(), clock.seconds()));
                row.earliest = Math.min(row.earliest, timestamp);
                try {
                    row.update.add(write, timestamp);
                } catch (RuntimeException e) {
                    return new Outcome.Refused(MantoException.from(e).getMessage());
                }
            } else if (simplest instanceof Mutation.RangeDelete delete
                    && !delete.range().isEmpty()) {
                rangeDeletes.add(new Mutation.RangeDelete(delete.tableId(), delete.range(), timestamp));
            }
        }
        return commit(edited, rangeDeletes, unacknowledged);
    }

    private Outcome commit(
            Map<Address, EditedRow> edited, List<Mutation.RangeDelete> rangeDeletes, boolean unacknowledged) {
        Row[] results = new Row[edited.size()];
        int count = 0;
        for (EditedRow row : edited.values()) {
            long rangeDeletedAt = rangeDeletedAt(row, rangeDeletes);
            try {
                Row result = row.update.result(rangeDeletedAt);
                if (unacknowledged) {
                    RowSize.checkGrowth(row.table.tidy(row.stored), result);
                }
                results[count++] = result;
            } catch (RuntimeException e) {
                return new Outcome.Refused(MantoException.from(e).getMessage());
            }
        }
        for (Mutation.RangeDelete delete : rangeDeletes) {
            requireNonNull(tables.table(delete.tableId()))
                    .deleteRange(
                            delete.range(),
                            delete.timestamp(),
                            key -> edited.containsKey(new Address(delete.tableId(), key)));
        }
        count = 0;
        for (EditedRow row : edited.values()) {
            row.table.replace(row.stored, results[count++]);
        }
        return Outcome.APPLIED;
    }

    /** The latest range delete, of this command or an earlier one, that matters to the row. */
    private static long rangeDeletedAt(EditedRow row, List<Mutation.RangeDelete> rangeDeletes) {
        RowKey key = row.stored.key();
        // A range delete passes over dead rows, so their tombstones are yet to be cleared by it.
        boolean dead = !row.stored.cells().isEmpty() && !row.stored.hasLiveCells();
        long latest = row.table.tombstones().over(key, dead ? RowUpdate.NOT_DELETED : row.earliest);
        for (int i = 0; i < rangeDeletes.size(); i++) {
            Mutation.RangeDelete delete = rangeDeletes.get(i);
            if (delete.tableId() == row.table.table().id() && delete.range().contains(key.bytes())) {
                latest = Math.max(latest, delete.timestamp());
            }
        }
        return latest;
    }

    /** Without clustering columns a partition is one row, and a row's tombstone is cheaper than a range's. */
    private static Mutation simplify(Table table, Mutation mutation) {
        if (mutation instanceof Mutation.RangeDelete delete
                && table.clustering().isEmpty()) {
            byte[][] noValues = {};
            byte[] key = RowKey.clusteringPrefix(table, StoredTable.partitionOf(delete.range()), noValues);
            return new Mutation.RowWrite(
                    table.id(),
                    new RowKey(key, noValues),
                    Mutation.RowWrite.Kind.DELETE,
                    delete.timestamp(),
                    0,
                    List.of());
        }
        return mutation;
    }
}
