package io.manto.storage.read;

import static java.util.Arrays.compareUnsigned;

import com.google.common.collect.Lists;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexScan;
import io.manto.core.row.Row;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.storage.store.Cursor;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY an indexed column. A position is the row's term and then its key. It walks the index term by term, unless so
 * few rows match that it is cheaper to find them all and sort them.
 */
final class IndexOrderWalk {
    private static final byte[] NULL_TERM = {0};
    private static final long MAX_SORTED_ROWS = 50_000;
    private static final int RANGES_TO_SAMPLE = 32;

    private final Read read;
    private final Direction direction;
    private final List<KeyRange> ranges;
    private final Index index;
    private final Column column;
    private final Page page;

    IndexOrderWalk(Read read, Page page) {
        this.read = read;
        this.direction = read.direction();
        this.ranges = read.request().ranges();
        this.index = read.index(read.request().shape().orderIndex());
        this.column = read.table().column(index.columnId());
        this.page = page;
    }

    /** Returns the position at which it stopped, or null if it came to the end. */
    byte @Nullable [] walk(byte @Nullable [] after) {
        if (ranges.isEmpty()) {
            return null;
        }
        KeyRange keys = new KeyRange(
                ranges.get(0).start(), ranges.get(ranges.size() - 1).end());
        KeyRange terms = termsOf(read.request().scan());
        Entries entries = read.entries(index, keys);
        return entries == null || isSortCheaper(keys, entries.estimate(terms))
                ? sort(after)
                : walkTerms(entries, terms, keys, after);
    }

    private byte @Nullable [] walkTerms(Entries entries, KeyRange terms, KeyRange keys, byte @Nullable [] after) {
        byte[] firstTerm = after == null ? null : Arrays.copyOf(after, termEnd(after));
        KeyRange ahead = firstTerm == null ? terms : direction.from(terms, direction.before(firstTerm));
        Cursor cursor = entries.cursor(ahead, direction);
        for (byte[] term = nextTerm(entries, cursor, ahead); term != null; term = nextTerm(entries, cursor, ahead)) {
            byte[] afterKey = after != null && Arrays.equals(term, firstTerm) ? keyOf(after) : null;
            byte[] stop = walkTerm(entries, cursor, term, keys, afterKey);
            if (stop != null) {
                return Bytes.concat(term, stop);
            }
            if (afterKey == null && read.work().isSpent()) {
                return direction.isReverse() ? term : Bytes.concat(term, KeyRange.ALL.end());
            }
            ahead = direction.past(ahead, term);
        }
        return null;
    }

    private byte @Nullable [] nextTerm(Entries entries, Cursor cursor, KeyRange ahead) {
        boolean nullsAhead = hasUnindexedNulls() && ahead.contains(NULL_TERM);
        if (nullsAhead && !direction.isReverse()) {
            return NULL_TERM;
        }
        if (cursor.seek(entries.key(direction.front(ahead)))) {
            return entries.term(cursor);
        }
        return nullsAhead ? NULL_TERM : null;
    }

    private byte @Nullable [] walkTerm(
            Entries entries, Cursor cursor, byte[] term, KeyRange keys, byte @Nullable [] afterKey) {
        if (hasUnindexedNulls() && Arrays.equals(term, NULL_TERM)) {
            return walker(row -> row.value(column) != null || add(term, row)).walkRanges(afterKey);
        }
        KeyRange ahead = direction.past(keys, afterKey);
        Candidates candidates =
                column.isStatic() ? read.withTerm(index, entries, term, ahead) : entries.withTerm(term, cursor);
        return walker(row -> !isInRanges(row.key().bytes()) || add(term, row)).walk(ahead, candidates);
    }

    /** A partition with no static row has no entry for a static column, and one with only that row none for others. */
    private boolean hasUnindexedNulls() {
        return column.isStatic()
                || (column.kind() != Column.Kind.PARTITION_KEY
                        && read.table().hasStatics()
                        && read.request().shape().staticRows());
    }

    private byte @Nullable [] sort(byte @Nullable [] after) {
        read.work().liftBudget();
        KeyRange ahead = direction.past(KeyRange.ALL, after);
        FirstKeys first = new FirstKeys(read.wanted(), direction);
        walker(row -> {
                    byte[] term = IndexTerms.term(column, index, row.value(column));
                    byte[] position = Bytes.concat(term, row.key().bytes());
                    if (ahead.contains(position)) {
                        first.offer(position);
                    }
                    return true;
                })
                .walkRanges(null);
        List<byte[]> positions = first.sorted();
        for (byte[] position : positions) {
            byte[] key = keyOf(position);
            Row row = read.rows().resolve(key, read.rows().stored(key));
            if (row != null && !page.add(position, row)) {
                return position;
            }
        }
        return first.isComplete() ? null : positions.get(positions.size() - 1);
    }

    /** To find the rows that it wants, a walk passes their share of all the entries. A sort reads every match. */
    private boolean isSortCheaper(KeyRange keys, long entries) {
        List<KeyRange> sample = ranges.subList(0, Math.min(ranges.size(), RANGES_TO_SAMPLE));
        long inRanges = sample.stream().mapToLong(read.rows()::estimate).sum() * ranges.size() / sample.size();
        long matches = Math.min(
                inRanges,
                new CandidatePlanner(read, keys).estimate(read.request().scan()));
        return matches <= MAX_SORTED_ROWS && matches * matches < read.wanted() * entries;
    }

    /** The terms of the ordering index to which the scan confines its rows. */
    private KeyRange termsOf(@Nullable IndexScan scan) {
        if (scan instanceof IndexScan.Term term && term.storageId() == index.storageId()) {
            return KeyRange.prefixed(term.term());
        } else if (scan instanceof IndexScan.TermRange range && range.storageId() == index.storageId()) {
            return range.terms();
        } else if (scan instanceof IndexScan.Intersection all) {
            return all.parts().stream().map(this::termsOf).reduce(KeyRange.ALL, KeyRange::intersect);
        } else if (scan instanceof IndexScan.Union any) {
            return any.parts().stream()
                    .map(this::termsOf)
                    .reduce(IndexOrderWalk::span)
                    .orElse(KeyRange.ALL);
        }
        return KeyRange.ALL;
    }

    private static KeyRange span(KeyRange first, KeyRange second) {
        return new KeyRange(
                compareUnsigned(first.start(), second.start()) <= 0 ? first.start() : second.start(),
                compareUnsigned(first.end(), second.end()) >= 0 ? first.end() : second.end());
    }

    private boolean isInRanges(byte[] key) {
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

    private byte[] keyOf(byte[] position) {
        return Arrays.copyOfRange(position, termEnd(position), position.length);
    }

    private int termEnd(byte[] position) {
        try {
            return Objects.checkIndex(IndexTerms.skip(column, index, position, 0), position.length + 1);
        } catch (IndexOutOfBoundsException e) {
            throw new MantoException(ErrorCode.INVALID, "Invalid value for the paging state", e);
        }
    }
}
