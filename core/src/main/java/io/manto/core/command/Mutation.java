package io.manto.core.command;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A write to one partition. It names its table by id, so it applies to the storage that the table then has. */
public sealed interface Mutation {
    /**
     * The shard chooses the timestamp, one for the whole command, so that the command wins over all before it in the
     * log.
     */
    long NO_TIMESTAMP = Long.MIN_VALUE;

    /** Each shard's part, in order. */
    static Map<Integer, List<Mutation>> byShard(List<Mutation> mutations, ShardMap shards) {
        return mutations.stream()
                .collect(Collectors.groupingBy(
                        mutation -> shards.shardOf(mutation.token()), TreeMap::new, Collectors.toList()));
    }

    int tableId();

    long token();

    /** The same write to another table that has the same columns. */
    Mutation inTable(int otherId);

    /** In microseconds. */
    long timestamp();

    /**
     * Edits of one row. Static columns are edited in the static row.
     *
     * @param ttl in seconds, or 0; the table's default is already applied
     */
    record RowWrite(int tableId, RowKey key, Kind kind, long timestamp, int ttl, List<Edit> edits) implements Mutation {
        private static final int SMALL_VALUE_BYTES = 64 << 10;

        public enum Kind {
            /** Also makes the row itself live. */
            INSERT,
            UPDATE,
            /** Deletes the whole row, and has no edits. */
            DELETE
        }

        @Override
        public long token() {
            return key.token();
        }

        @Override
        public Mutation inTable(int otherId) {
            return new RowWrite(otherId, key, kind, timestamp, ttl, edits);
        }

        /**
         * Whether the shard may refuse it: for naming a list position that is not there, or for making its row too large.
         * Small whole values replace what was there, and so cannot add up.
         */
        public boolean canFail() {
            for (int i = 0; i < edits.size(); i++) {
                if (canFail(edits.get(i))) {
                    return true;
                }
            }
            return false;
        }

        private static boolean canFail(Edit edit) {
            if (edit instanceof Edit.Assign assign) {
                return assign.value() != null && assign.value().length > SMALL_VALUE_BYTES;
            }
            return !(edit instanceof Edit.Delete || edit instanceof Edit.Increment || edit instanceof Edit.Discard);
        }
    }

    /** Deletes the rows of a range that lies in one partition. The whole partition's range has its static row too. */
    record RangeDelete(int tableId, KeyRange range, long timestamp) implements Mutation {
        @Override
        public long token() {
            return RowKey.token(range.start());
        }

        @Override
        public Mutation inTable(int otherId) {
            return new RangeDelete(otherId, range, timestamp);
        }
    }
}
