package io.manto.storage.read;

import com.google.common.math.LongMath;
import io.manto.core.key.KeyRange;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Index;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an index scan into candidates for one range of rows, and leaves out the parts that cost more than they save. */
final class CandidatePlanner {
    /** A range of so few entries is read without further thought. */
    private static final long FEW_ENTRIES = 256;
    /** Beyond this, one pass over a range's entries would hold its thread for too long. */
    private static final long MAX_ENTRIES = 500_000;
    /** Fetching and testing a row costs about as much as stepping over this many entries. */
    private static final int ENTRIES_PER_ROW = 8;
    /** A union of more parts than this is first compared with reading the rows. */
    private static final int FEW_PARTS = 8;
    /** Sifting reads about this many entries for each key that it finds. */
    private static final int SIFTED_PER_KEY = 16;
    /** So that a few stale entries do not cost a second pass over a range. */
    private static final int SPARE_KEYS = 4;

    private static final long UNKNOWN = Long.MAX_VALUE;

    private final Read read;
    private final KeyRange keys;

    CandidatePlanner(Read read, KeyRange keys) {
        this.read = read;
        this.keys = keys;
    }

    Candidates plan(@Nullable IndexScan scan) {
        return scan == null ? Candidates.ALL : plan(scan, List.of());
    }

    /** Roughly how many entries the scan has, at most. */
    long estimate(@Nullable IndexScan scan) {
        if (scan instanceof IndexScan.Term term) {
            return estimate(term.storageId(), KeyRange.prefixed(term.term()));
        } else if (scan instanceof IndexScan.TermRange range) {
            return estimate(range.storageId(), range.terms());
        } else if (scan instanceof IndexScan.Key key) {
            return read.rows().estimate(KeyRange.prefixed(key.prefix()));
        } else if (scan instanceof IndexScan.Intersection all) {
            return all.parts().stream().mapToLong(this::estimate).min().orElse(UNKNOWN);
        } else if (scan instanceof IndexScan.Union any) {
            return any.parts().stream().mapToLong(this::estimate).reduce(0, LongMath::saturatedAdd);
        }
        return UNKNOWN;
    }

    private long estimate(int storageId, KeyRange terms) {
        Entries entries = read.entries(read.index(storageId), keys);
        return entries == null ? UNKNOWN : entries.estimate(terms);
    }

    /** The conjuncts are the scans that every row must be in as well, and may include this one. */
    private Candidates plan(IndexScan scan, List<IndexScan> conjuncts) {
        if (scan instanceof IndexScan.Term term) {
            return planTerm(term);
        } else if (scan instanceof IndexScan.TermRange range) {
            return planRange(range, conjuncts);
        } else if (scan instanceof IndexScan.Key key) {
            return Candidates.only(key.prefix(), read.direction());
        } else if (scan instanceof IndexScan.Intersection all) {
            List<Candidates> parts =
                    all.parts().stream().map(part -> plan(part, all.parts())).toList();
            return new Leapfrog(parts, read.direction(), read.work());
        }
        List<IndexScan> parts = scan.parts();
        if (parts.size() > FEW_PARTS && read.rows().estimate(keys) <= parts.size()) {
            return Candidates.ALL;
        }
        return new Union(parts.stream().map(part -> plan(part, List.of())).toList(), read.direction());
    }

    private Candidates planTerm(IndexScan.Term term) {
        Index index = read.index(term.storageId());
        Entries entries = read.entries(index, keys);
        if (entries == null) {
            return Candidates.ALL;
        }
        Direction direction = read.direction();
        return read.isOnStaticColumn(index)
                ? Candidates.partitionsOf(entries.withTerm(term.term(), Partitions.widen(keys), direction), direction)
                : entries.withTerm(term.term(), keys, direction);
    }

    private Candidates planRange(IndexScan.TermRange range, List<IndexScan> conjuncts) {
        Index index = read.index(range.storageId());
        Entries entries = read.entries(index, keys);
        if (entries == null) {
            return Candidates.ALL;
        }
        long count = entries.estimate(range.terms());
        if (count > FEW_ENTRIES
                && (count > MAX_ENTRIES || count > rowsWithout(index, count, conjuncts) * ENTRIES_PER_ROW)) {
            return Candidates.ALL;
        }
        // In a join, most of a range's rows are passed over, so it keeps them all.
        long wanted = conjuncts.size() > 1 ? FirstKeys.MAX_COUNT : read.wanted();
        long batch = wanted + wanted / 16 + SPARE_KEYS;
        Direction direction = read.direction();
        boolean sift = entries.canSift() && !direction.isReverse() && count > batch * SIFTED_PER_KEY;
        boolean isStatic = read.isOnStaticColumn(index);
        Candidates rows = new TermRangeCandidates(
                entries, range.terms(), isStatic ? Partitions.widen(keys) : keys, direction, batch, sift);
        return isStatic ? Candidates.partitionsOf(rows, direction) : rows;
    }

    /** How many rows the read would test to fill its page, if it left a range of this many entries to the filter. */
    private double rowsWithout(Index index, long count, List<IndexScan> conjuncts) {
        long inRange = read.rows().estimate(keys);
        boolean coversRange = index.kind() == Index.Kind.PARTITION || keys.equals(KeyRange.ALL);
        long indexed = coversRange ? inRange : read.rows().estimate(KeyRange.ALL);
        double rows = Math.min((double) inRange, (double) read.wanted() * (double) indexed / (double) count);
        for (IndexScan conjunct : conjuncts) {
            rows = Math.min(rows, (double) estimate(conjunct));
        }
        return rows;
    }
}
