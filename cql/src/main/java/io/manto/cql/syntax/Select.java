package io.manto.cql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query. No selectors means {@code *}. A limit is an integer literal or a bind marker. */
public record Select(
        boolean json,
        boolean distinct,
        List<Selector> selectors,
        Name table,
        List<Relation> where,
        List<Expression> groupBy,
        List<Ordering> orderBy,
        @Nullable Expression perPartitionLimit,
        @Nullable Expression limit,
        boolean allowFiltering,
        boolean allowStale)
        implements Statement {
    public record Selector(Expression expression, @Nullable String alias) {}
}
