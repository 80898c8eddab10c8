package io.manto.gateway.read;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.read.ReadResult;
import io.manto.core.row.Row;
import io.manto.cql.select.Group;
import io.manto.cql.select.Selection;
import io.manto.gateway.plan.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into one page of a result. It is bounded in rows, in bytes and in the work that the shards have done for
 * it, but never ends inside a group.
 */
final class Page {
    /** Work is counted in steps over index entries. */
    private static final int WORK_PER_ROW = 4;

    private static final int WORK_PER_REQUEST = 16;

    /** About a million rows read. */
    private static final long MAX_WORK = 4_000_000;

    /** A few milliseconds, after which other requests get a turn on the thread. */
    private static final long WORK_PER_TURN = 25_000;

    private static final int MAX_ROWS_PER_REQUEST = 10_000;

    /** A guess at the size of a group, to ask for enough rows. */
    private static final int ROWS_PER_GROUP = 64;

    /** What a row and a value cost on the heap beyond their bytes. */
    private static final int OVERHEAD_BYTES = 16;

    private final Query query;
    private final Selection selection;
    private final Query.Bound bound;
    private final boolean paged;
    private final long givenBefore;
    private final int capacity;
    private final PartitionQuota quota;
    private final List<byte[] @Nullable []> rows = new ArrayList<>();

    /** The first row of each result row, if the gateway sorts. */
    private final List<Row> sortKeys = new ArrayList<>();

    private @Nullable Group group;
    private @Nullable Row firstOfGroup;
    private long bytes;
    private long work;
    private long workBeforeTurn;
    private boolean worn;

    Page(Query query, Query.Bound bound, int pageSize, PagingState state) {
        this.query = query;
        this.selection = query.selection();
        this.bound = bound;
        this.paged = pageSize > 0;
        this.givenBefore = state.rowsGiven();
        long left = bound.limit() == Integer.MAX_VALUE || query.order().sortsAtGateway()
                ? Integer.MAX_VALUE
                : bound.limit() - givenBefore;
        this.capacity = (int) (paged ? Math.min(left, pageSize) : left);
        this.quota = new PartitionQuota(bound.perPartitionLimit(), state.partition(), state.givenOfPartition());
        this.group = selection.folds() && !selection.isGrouped() ? selection.startGroup(bound.bindings()) : null;
    }

    /** Says whether the row has been dealt with. If not, the page is full and the row starts the next. */
    boolean offer(Row row) {
        boolean continues =
                group != null && (firstOfGroup == null || selection.sameGroup(firstOfGroup, row, bound.bindings()));
        if (!continues) {
            closeGroup();
            if (isFull()) {
                return false;
            }
        }
        if ((!continues || query.select().distinct()) && !quota.admit(row.key())) {
            return true;
        }
        if (!selection.folds()) {
            add(selection.project(row, bound.bindings()), row);
            return true;
        }
        if (group == null) {
            group = selection.startGroup(bound.bindings());
            firstOfGroup = row;
        }
        group.add(row);
        return true;
    }

    /** Takes in aggregates that a shard has computed. */
    void merge(ReadResult result) {
        Objects.requireNonNull(group)
                .merge(result.rows().isEmpty() ? null : result.rows().get(0).row(), result.partials());
    }

    /** How many rows to ask for. */
    int wanted() {
        long left = (long) capacity - rows.size();
        if (selection.folds()) {
            left = selection.isGrouped() ? left * ROWS_PER_GROUP : MAX_ROWS_PER_REQUEST;
        }
        return (int) Math.min(left, MAX_ROWS_PER_REQUEST);
    }

    /** How many rows the partition of this key has given. */
    int givenOfPartition(byte @Nullable [] key) {
        return quota.givenOf(key);
    }

    static long workOf(ReadResult result) {
        return result.entriesRead() + WORK_PER_ROW * result.rowsRead();
    }

    void countWork(ReadResult result) {
        countWork(workOf(result));
    }

    /** Counts one request. */
    void countWork(long steps) {
        work += WORK_PER_REQUEST + steps;
    }

    boolean shouldYield() {
        return work - workBeforeTurn > WORK_PER_TURN;
    }

    void startTurn() {
        workBeforeTurn = work;
    }

    /** Work ends a page only between rounds, so that rows that have been paid for are kept. */
    void endRound() {
        worn = work > MAX_WORK;
    }

    boolean isFull() {
        return group == null && (rows.size() >= capacity || (paged && (bytes >= Limits.PAGE_BYTES || worn)));
    }

    /** The rows, once the page is full or there are no more. */
    List<byte[] @Nullable []> finish() {
        closeGroup();
        if (sortKeys.isEmpty()) {
            return rows;
        }
        return IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparing(sortKeys::get, query.order().comparator()))
                .limit(bound.limit())
                .map(rows::get)
                .toList();
    }

    boolean reachedLimit() {
        return bound.limit() != Integer.MAX_VALUE && givenBefore + rows.size() >= bound.limit();
    }

    PagingState stateAt(boolean global, RowSource.Position position) {
        return new PagingState(global, position, givenBefore + rows.size(), quota.partition(), quota.given());
    }

    private void closeGroup() {
        if (group != null) {
            add(group.finish(), firstOfGroup);
            group = null;
        }
    }

    private void add(byte[] @Nullable [] values, @Nullable Row source) {
        rows.add(values);
        if (source != null && query.order().sortsAtGateway()) {
            sortKeys.add(Row.empty(source.key()));
        }
        for (byte[] value : values) {
            bytes += value == null ? 0 : value.length;
        }
        if (!paged && bytes + (long) OVERHEAD_BYTES * (values.length + 1) * rows.size() > Limits.UNPAGED_RESULT_BYTES) {
            throw ErrorCode.INVALID.exception(
                    "The result is over the limit of %d bytes for a query without paging: set a page size or a LIMIT",
                    Limits.UNPAGED_RESULT_BYTES);
        }
    }
}
