package io.manto.storage.read;

import com.google.common.collect.Lists;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Visits the entries of an ordering index, and adds to the page those of their rows that pass the filter. */
final class IndexOrderWalk implements OrderedWalk {
    private static final byte[] NULL_TERM = {0};

    /** The entries that have these terms and these row keys. */
    record Scope(Entries entries, KeyRange terms, KeyRange keys) {}

    private final Read read;
    private final Direction direction;
    private final IndexOrder order;
    private final Scope scope;
    private final @Nullable Screen screen;
    private final Page page;

    /** The term and the key of the position that it goes on from. */
    private byte @Nullable [] firstTerm;

    private byte[] firstKey = Bytes.EMPTY;

    IndexOrderWalk(Read read, IndexOrder order, Scope scope, @Nullable Screen screen, Page page) {
        this.read = read;
        this.direction = read.direction();
        this.order = order;
        this.scope = scope;
        this.screen = screen;
        this.page = page;
    }

    @Override
    public byte @Nullable [] walk(byte @Nullable [] after) {
        KeyRange terms = scope.terms();
        if (after != null) {
            firstTerm = order.termOf(after);
            firstKey = order.keyOf(after);
            terms = direction.from(terms, direction.before(firstTerm));
        }
        if (!hasUnindexedNulls() || !terms.contains(NULL_TERM)) {
            return walkEntries(terms);
        }
        KeyRange values = Direction.FORWARD.past(terms, NULL_TERM);
        byte[] stop = direction.isReverse() ? walkEntries(values) : walkNulls();
        if (stop != null) {
            return stop;
        }
        return direction.isReverse() ? walkNulls() : walkEntries(values);
    }

    /** A partition with no static row has no entry for a static column, and one with only that row none for others. */
    private boolean hasUnindexedNulls() {
        return order.column().isStatic()
                || (order.column().kind() != Column.Kind.PARTITION_KEY
                        && read.table().hasStatics()
                        && read.request().shape().staticRows());
    }

    private byte @Nullable [] walkNulls() {
        byte[] stop = walker(row -> row.value(order.column()) != null || add(NULL_TERM, row))
                .walkRanges(resumeKey(NULL_TERM));
        return stop == null ? null : Bytes.concat(NULL_TERM, stop);
    }

    private byte @Nullable [] walkEntries(KeyRange terms) {
        OrderedEntries entries = new OrderedEntries(
                scope.entries(), terms, scope.keys(), direction, order.column().isStatic());
        if (firstTerm != null) {
            entries.leapTo(firstTerm, direction.beyond(firstKey));
        }
        // The first entry may be the one at which the last page ended, so the walk never stops there for lack of
        // budget.
        boolean mayStop = false;
        for (var batch = nextBatch(entries); !batch.isEmpty(); batch = nextBatch(entries)) {
            for (OrderedEntries.Entry entry : batch) {
                byte[] stop = entry.isRuledOut() ? null : visit(entry.term(), entry.candidate());
                if (stop == null && mayStop && read.work().isSpent()) {
                    stop = direction.last(entry.candidate());
                }
                if (stop != null) {
                    return Bytes.concat(entry.term(), stop);
                }
                mayStop = true;
            }
        }
        return null;
    }

    private List<OrderedEntries.Entry> nextBatch(OrderedEntries entries) {
        List<OrderedEntries.Entry> batch = entries.next(screen == null ? 1 : screen.batchSize());
        if (screen != null && !batch.isEmpty()) {
            screen.apply(batch);
        }
        return batch;
    }

    /** Returns the key at which it stopped, if it did. */
    private byte @Nullable [] visit(byte[] term, byte[] candidate) {
        return walker(row -> !isInRanges(row.key().bytes()) || add(term, row))
                .walkOne(direction.past(scope.keys(), resumeKey(term)), candidate);
    }

    private byte @Nullable [] resumeKey(byte[] term) {
        return Arrays.equals(term, firstTerm) ? firstKey : null;
    }

    private boolean isInRanges(byte[] key) {
        List<KeyRange> ranges = read.request().ranges();
        int found = Collections.binarySearch(Lists.transform(ranges, KeyRange::start), key, Arrays::compareUnsigned);
        int floor = found >= 0 ? found : ~found - 1;
        return floor >= 0 && ranges.get(floor).contains(key);
    }

    private KeyOrderWalk walker(KeyOrderWalk.Sink sink) {
        return new KeyOrderWalk(read, Integer.MAX_VALUE, sink);
    }

    private boolean add(byte[] term, Row row) {
        return page.add(Bytes.concat(term, row.key().bytes()), row);
    }
}
