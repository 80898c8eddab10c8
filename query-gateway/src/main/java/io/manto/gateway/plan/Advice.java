package io.manto.gateway.plan;

import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The classic mistakes in choosing an index. */
final class Advice {
    /** Fewer entries say nothing about a column. */
    private static final int MIN_ENTRIES = 100;

    private static final int HANDFUL = 20;

    /** A value with one in so many of all entries makes a hot shard. */
    private static final int HOT_SHARE = 4;

    private Advice() {}

    /** On whether the index is of the right kind for its column's values. */
    static Optional<String> onKind(Table table, Index index, @Nullable IndexEstimate estimate, int shards) {
        if (estimate == null || estimate.entries() < MIN_ENTRIES) {
            return Optional.empty();
        }
        String target = UsableIndexes.targetText(index.target(), table.column(index.columnId()));
        if (index.kind() == Index.Kind.LOCAL
                && shards > 1
                && estimate.isNearlyUnique()
                && !hasGlobalTwin(table, index)) {
            return Optional.of(
                    ("The values in %s are nearly unique, so a lookup asks all %d shards for one row. A global index "
                                    + "would ask one: CREATE GLOBAL INDEX ON %s (%s)")
                            .formatted(index.name(), shards, table, target));
        }
        if (index.kind() == Index.Kind.GLOBAL
                && (estimate.distinctTerms() <= HANDFUL
                        || estimate.mostCommonEntries() * HOT_SHARE > estimate.entries())) {
            return Optional.of(
                    ("A handful of values hold most of the %d entries in %s, and each value loads one shard. A local index "
                                    + "would spread them: CREATE INDEX ON %s (%s)")
                            .formatted(estimate.entries(), index.name(), table, target));
        }
        return Optional.empty();
    }

    static Optional<String> onUse(Index index, long uses) {
        return uses > 0
                ? Optional.empty()
                : Optional.of("No query has used %s since this gateway started, and every write pays for it."
                        .formatted(index.name()));
    }

    private static boolean hasGlobalTwin(Table table, Index index) {
        return table.indexes().stream()
                .anyMatch(other -> other.kind() == Index.Kind.GLOBAL
                        && other.columnId() == index.columnId()
                        && other.target() == index.target());
    }
}
