package io.manto.storage.shard.view;

import static java.util.Objects.requireNonNull;

import io.manto.core.aggregate.Accumulator;
import io.manto.core.aggregate.AggregateFunction;
import io.manto.core.aggregate.Tally;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.DerivedWrite;
import io.manto.core.error.MantoException;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.core.type.CqlType;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running totals behind an aggregate view. A group's entry holds its number of rows, then for each aggregate the exact
 * state of a count, sum or average, or the current least or greatest value.
 */
final class Groups {
    private final Store store;
    private final Section section;
    private final GroupValues values;
    private final List<ViewDefinition.Aggregate> aggregates;
    private final List<CqlType> argumentTypes;

    sealed interface Result {
        record Updated(Row row, boolean added) implements Result {}

        /** The group's last row has left. */
        record Emptied() implements Result {}

        record Failed(String reason) implements Result {}
    }

    Groups(Store store, Table base, Table view) {
        this.store = store;
        this.section = new Section(view.storageId(), Area.GROUPS);
        this.values = new GroupValues(store, view.storageId());
        this.aggregates = requireNonNull(view.view()).aggregates();
        this.argumentTypes = aggregates.stream()
                .map(aggregate -> aggregate.call().argumentType(base))
                .toList();
    }

    Result apply(DerivedWrite.Contribution contribution, long timestamp) {
        byte[] key = section.key(contribution.group().bytes());
        byte[] stored = store.get(key);
        ByteReader before = stored == null ? null : new ByteReader(stored);
        long rows = (before == null ? 0 : before.readVarlong()) + (contribution.joins() ? 1 : -1);
        if (rows < 0 || contribution.values().size() != aggregates.size()) {
            return new Result.Failed("it was sent a change that does not fit its groups");
        }
        ByteWriter after = new ByteWriter().writeVarint(rows);
        List<Cell> cells = new ArrayList<>(List.of(Cell.of(Cell.LIVENESS, Bytes.EMPTY, timestamp)));
        for (int i = 0; i < aggregates.size(); i++) {
            byte[] state = before == null ? null : before.readNullableBytes();
            byte[] value = contribution.values().get(i);
            AggregateFunction function = aggregates.get(i).call().function();
            byte[] result;
            if (function == AggregateFunction.MIN || function == AggregateFunction.MAX) {
                result = value == null ? state : extreme(contribution, i, state, value);
                after.writeBytes(result);
            } else {
                try {
                    Tally tally = tally(i, state, value, contribution.joins());
                    result = tally.result();
                    after.writeBytes(tally.state());
                } catch (RuntimeException e) {
                    return new Result.Failed(MantoException.from(e).getMessage());
                }
            }
            if (result != null) {
                cells.add(Cell.of(aggregates.get(i).columnId(), result, timestamp));
            }
        }
        if (rows == 0) {
            store.delete(key);
            return new Result.Emptied();
        }
        if (stored == null) {
            store.insert(key, after.toArray());
        } else {
            store.put(key, after.toArray());
        }
        cells.sort(Comparator.comparingInt(Cell::columnId));
        return new Result.Updated(new Row(contribution.group(), cells), stored == null);
    }

    private Tally tally(int aggregate, byte @Nullable [] state, byte @Nullable [] value, boolean joins) {
        Tally tally = aggregates.get(aggregate).call().function().startTally(argumentTypes.get(aggregate));
        if (state != null) {
            tally.merge(state);
        }
        if (joins) {
            tally.add(value);
        } else {
            tally.remove(value);
        }
        return tally;
    }

    private byte @Nullable [] extreme(
            DerivedWrite.Contribution contribution, int aggregate, byte @Nullable [] current, byte[] value) {
        AggregateFunction function = aggregates.get(aggregate).call().function();
        CqlType type = argumentTypes.get(aggregate);
        GroupValues.Bag bag = values.bag(contribution.group(), aggregate, type);
        if (contribution.joins()) {
            bag.add(value);
            Accumulator extreme = function.start(type);
            extreme.add(current);
            extreme.add(value);
            return extreme.result();
        }
        boolean wasLast = bag.remove(value);
        return wasLast && Arrays.equals(value, current) ? bag.next(value, function == AggregateFunction.MAX) : current;
    }
}
