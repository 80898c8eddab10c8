package io.manto.gateway.plan;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.index.IndexTerms;
import io.manto.core.key.KeyEncoding;
import io.manto.core.key.KeyRange;
import io.manto.core.predicate.Operator;
import io.manto.core.predicate.Predicate;
import io.manto.core.read.IndexScan;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the entries of some indexes that hold every row of a filter. */
final class IndexScans {
    /** Null has the lowest term, and matches nothing. */
    private static final KeyRange NOT_NULL = new KeyRange(new byte[] {1}, KeyRange.ALL.end());

    private final Table table;
    private final Index[] indexes;

    /** The indexes that come first are preferred. */
    IndexScans(Table table, List<Index> indexes) {
        this.table = table;
        this.indexes = indexes.toArray(Index[]::new);
    }

    boolean isEmpty() {
        return indexes.length == 0;
    }

    /** Null if these indexes do not narrow the filter's rows. */
    @Nullable
    IndexScan of(Predicate filter) {
        if (filter instanceof Predicate.And and) {
            return intersection(and.parts());
        }
        if (filter instanceof Predicate.Or or) {
            return union(or.parts());
        }
        if (filter instanceof Predicate.OnColumn leaf) {
            for (Index index : indexes) {
                IndexScan scan = index.columnId() == leaf.columnId() ? of(leaf, index) : null;
                if (scan != null) {
                    return scan;
                }
            }
        }
        return null;
    }

    /** As {@link #of}, for a branch of an OR, where the primary key may help too. */
    @Nullable
    IndexScan ofBranch(Predicate branch) {
        IndexScan keys = new BranchKeys(table).scan(branch);
        return keys == null ? of(branch) : keys;
    }

    private @Nullable IndexScan intersection(List<Predicate> parts) {
        List<IndexScan> scans = new ArrayList<>(parts.size());
        for (Predicate part : parts) {
            IndexScan scan = of(part);
            if (scan != null && !(scan instanceof IndexScan.TermRange range && narrowEarlierRange(scans, range))) {
                scans.add(scan);
            }
        }
        return scans.isEmpty() ? null : scans.size() == 1 ? scans.get(0) : new IndexScan.Intersection(scans);
    }

    /** Two bounds on a column make one range, since only an index with one term for each row is read by range. */
    private static boolean narrowEarlierRange(List<IndexScan> scans, IndexScan.TermRange range) {
        for (int i = 0; i < scans.size(); i++) {
            if (scans.get(i) instanceof IndexScan.TermRange earlier && earlier.storageId() == range.storageId()) {
                scans.set(i, range(range.storageId(), earlier.terms().intersect(range.terms())));
                return true;
            }
        }
        return false;
    }

    private @Nullable IndexScan union(List<Predicate> parts) {
        List<IndexScan> scans = new ArrayList<>(parts.size());
        for (Predicate part : parts) {
            IndexScan scan = ofBranch(part);
            if (scan == null) {
                return null;
            }
            scans.add(scan);
        }
        return new IndexScan.Union(scans);
    }

    private @Nullable IndexScan of(Predicate.OnColumn leaf, Index index) {
        if (leaf instanceof Predicate.MapEntry entry) {
            return index.target() == Index.Target.ENTRIES
                    ? new IndexScan.Term(
                            index.storageId(),
                            IndexTerms.entryTerm(table.column(index.columnId()), index, entry.key(), entry.value()))
                    : null;
        }
        if (leaf instanceof Predicate.Contains contains) {
            return index.target() == Index.Target.VALUES && index.folding().equals(contains.folding())
                    ? term(index, contains.value())
                    : null;
        }
        if (leaf instanceof Predicate.ContainsKey contains) {
            return index.target() == Index.Target.KEYS && index.folding().equals(contains.folding())
                    ? term(index, contains.key())
                    : null;
        }
        return index.target().isWholeValue() ? ofWholeValue(leaf, index) : null;
    }

    private @Nullable IndexScan ofWholeValue(Predicate.OnColumn leaf, Index index) {
        boolean ordered = index.kind() != Index.Kind.GLOBAL;
        if (leaf instanceof Predicate.Comparison comparison && index.folding().equals(comparison.folding())) {
            if (comparison.operator() == Operator.EQUAL) {
                return term(index, comparison.value());
            }
            return ordered ? compared(index, comparison.operator(), comparison.value()) : null;
        }
        if (leaf instanceof Predicate.In in && index.folding().equals(in.folding())) {
            if (!in.negated()) {
                return new IndexScan.Union(in.values().stream()
                        .<IndexScan>map(value -> term(index, value))
                        .toList());
            }
            return ordered ? allBut(index, in.values()) : null;
        }
        if (leaf instanceof Predicate.Like like
                && index.folding().equals(like.folding())
                && ordered
                && !like.anyBefore()) {
            return like.anyAfter() ? prefixed(index, like.text()) : term(index, like.text());
        }
        return null;
    }

    private IndexScan compared(Index index, Operator operator, byte[] value) {
        if (operator == Operator.NOT_EQUAL) {
            return allBut(index, List.of(value));
        }
        KeyRange equal = KeyRange.prefixed(term(index, value).term());
        return range(index.storageId(), operator.keysComparedTo(equal).intersect(NOT_NULL));
    }

    private IndexScan allBut(Index index, List<byte[]> sortedValues) {
        List<IndexScan> gaps = new ArrayList<>();
        byte[] start = NOT_NULL.start();
        for (byte[] value : sortedValues) {
            KeyRange left = KeyRange.prefixed(term(index, value).term());
            gaps.add(range(index.storageId(), new KeyRange(start, left.start())));
            start = left.end();
        }
        gaps.add(range(index.storageId(), new KeyRange(start, NOT_NULL.end())));
        gaps.removeIf(gap -> !(gap instanceof IndexScan.TermRange));
        return new IndexScan.Union(gaps);
    }

    private static IndexScan prefixed(Index index, byte[] text) {
        ByteWriter prefix = new ByteWriter(text.length);
        KeyEncoding.writeTextPrefix(prefix, text);
        return range(index.storageId(), KeyRange.prefixed(prefix.toArray()));
    }

    private static IndexScan range(int storageId, KeyRange terms) {
        return terms.isEmpty() ? new IndexScan.Union(List.of()) : new IndexScan.TermRange(storageId, terms);
    }

    private IndexScan.Term term(Index index, byte[] folded) {
        return new IndexScan.Term(
                index.storageId(), IndexTerms.foldedTerm(table.column(index.columnId()), index, folded));
    }
}
