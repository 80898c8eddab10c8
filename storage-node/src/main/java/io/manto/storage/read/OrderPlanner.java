package io.manto.storage.read;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexScan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how to ORDER BY an indexed column. If few rows match, it finds them all and sorts them. Otherwise it walks the
 * index, and if other indexes rule out most rows, it puts a {@link Screen} of those before the rows are fetched.
 */
final class OrderPlanner {
    private static final long MAX_SORTED_ROWS = 50_000;
    private static final int RANGES_TO_SAMPLE = 32;
    /** A row costs as much as screening one entry if it is small and in memory, and many if it is not. */
    private static final int SCREENED_PER_ROW = 2;
    /** A larger batch costs less for each entry, but reads more of them in vain. */
    private static final int BATCHES_PER_PAGE = 4;

    private final Read read;
    private final IndexOrder order;
    private final List<KeyRange> ranges;
    private final KeyRange keys;
    private final CandidatePlanner candidates;

    /** The read has at least one range. */
    OrderPlanner(Read read) {
        this.read = read;
        this.order = IndexOrder.of(read);
        this.ranges = read.request().ranges();
        this.keys = span(ranges.get(0), ranges.get(ranges.size() - 1));
        this.candidates = new CandidatePlanner(read, keys);
    }

    OrderedWalk plan(Page page) {
        Entries entries = read.entries(order.index(), keys);
        if (entries == null) {
            return new SortedMatches(read, order, page);
        }
        IndexScan scan = read.request().scan();
        KeyRange terms = termsOf(scan);
        long rows = rowsInRanges();
        long matches = Math.min(rows, candidates.estimate(scan));
        Screen screen = screen(scan, rows);
        // To find the rows that it wants, a walk passes their share of all the entries. A sort reads every match.
        if (matches <= MAX_SORTED_ROWS
                && matches * matches * (screen == null ? 1 : SCREENED_PER_ROW)
                        < read.wanted() * entries.estimate(terms)) {
            return new SortedMatches(read, order, page);
        }
        return new IndexOrderWalk(read, order, new IndexOrderWalk.Scope(entries, terms, keys), screen, page);
    }

    private long rowsInRanges() {
        List<KeyRange> sample = ranges.subList(0, Math.min(ranges.size(), RANGES_TO_SAMPLE));
        return sample.stream().mapToLong(read.rows()::estimate).sum() * ranges.size() / sample.size();
    }

    /** Null unless it would save more than it costs. */
    private @Nullable Screen screen(@Nullable IndexScan scan, long rows) {
        if (scan == null) {
            return null;
        }
        List<IndexScan> conjuncts = scan instanceof IndexScan.Intersection all ? all.parts() : List.of(scan);
        List<IndexScan> others = conjuncts.stream()
                .filter(part -> isInKeyOrder(part) && termsOf(part).equals(KeyRange.ALL))
                .toList();
        if (others.isEmpty()) {
            return null;
        }
        IndexScan joined = others.size() == 1 ? others.get(0) : new IndexScan.Intersection(others);
        long entriesPerMatch = rows / Math.max(1, candidates.estimate(joined));
        long batchSize = Math.max(1, read.wanted() * entriesPerMatch / BATCHES_PER_PAGE);
        return entriesPerMatch <= SCREENED_PER_ROW
                ? null
                : new Screen(() -> candidates.plan(joined), read.direction(), batchSize);
    }

    /** A range of terms is not, and would have to be read whole for every batch. */
    private static boolean isInKeyOrder(IndexScan scan) {
        return !(scan instanceof IndexScan.TermRange) && scan.parts().stream().allMatch(OrderPlanner::isInKeyOrder);
    }

    /** The terms of the ordering index to which the scan confines its rows. */
    private KeyRange termsOf(@Nullable IndexScan scan) {
        int storageId = order.index().storageId();
        if (scan instanceof IndexScan.Term term && term.storageId() == storageId) {
            return KeyRange.prefixed(term.term());
        } else if (scan instanceof IndexScan.TermRange range && range.storageId() == storageId) {
            return range.terms();
        } else if (scan instanceof IndexScan.Intersection all) {
            return all.parts().stream().map(this::termsOf).reduce(KeyRange.ALL, KeyRange::intersect);
        } else if (scan instanceof IndexScan.Union any) {
            return any.parts().stream()
                    .map(this::termsOf)
                    .reduce(OrderPlanner::span)
                    .orElse(KeyRange.ALL);
        }
        return KeyRange.ALL;
    }

    private static KeyRange span(KeyRange first, KeyRange second) {
        return new KeyRange(
                compareUnsigned(first.start(), second.start()) <= 0 ? first.start() : second.start(),
                compareUnsigned(first.end(), second.end()) >= 0 ? first.end() : second.end());
    }
}
