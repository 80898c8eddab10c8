package io.manto.gateway.plan;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.predicate.Predicate;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.where.Restriction;
import io.manto.cql.where.Where;
import java.util.List;

/** A query needs ALLOW FILTERING unless indexes answer every restriction that the primary key does not. */
final class FilteringRule {
    private static final String REFUSAL =
            "Cannot execute this query as it might involve data filtering and thus may have "
                    + "unpredictable performance. If you want to execute this query despite the performance "
                    + "unpredictability, use ALLOW FILTERING";

    private FilteringRule() {}

    static void check(Table table, Where where, UsableIndexes indexes) {
        List<Restriction> unanswered = unanswered(where, indexes);
        if (unanswered.isEmpty()) {
            return;
        }
        boolean faultInPartitionKey = unanswered.stream()
                .anyMatch(restriction -> restriction.columns().stream().anyMatch(table.partitionKey()::contains));
        if (!faultInPartitionKey && unanswered.size() == where.rest().size()) {
            for (Restriction restriction : unanswered) {
                where.whyNoSlice(restriction).ifPresent(reason -> {
                    throw ErrorCode.INVALID.exception("%s", reason);
                });
            }
        }
        throw refusal(remedy(table, where, indexes, unanswered.get(0)));
    }

    /** A pattern may be a bind value, so this waits for the values. */
    static void checkPatterns(Table table, Predicate filter, UsableIndexes indexes) {
        if (filter instanceof Predicate.And and) {
            and.parts().forEach(part -> checkPatterns(table, part, indexes));
        } else if (filter instanceof Predicate.Or or) {
            or.parts().forEach(part -> checkPatterns(table, part, indexes));
        } else if (filter instanceof Predicate.Like like
                && like.anyBefore()
                && !indexes.answerSubstrings(like.columnId())) {
            throw refusal("The index on %s answers a prefix, but not a pattern that starts with %%."
                    .formatted(Restriction.nameOf(table.column(like.columnId()))));
        }
    }

    static List<Restriction> unanswered(Where where, UsableIndexes indexes) {
        // Cassandra lets a slice pass beside an index if there is also a token range.
        boolean slicesPass = where.restrictsToken() && where.rest().stream().anyMatch(indexes::answer);
        return where.rest().stream()
                .filter(restriction -> !indexes.answer(restriction) && !(slicesPass && where.isSlice(restriction)))
                .toList();
    }

    /** The part of a restriction that no index answers, and what would. */
    static String remedy(Table table, Where where, UsableIndexes indexes, Restriction unanswered) {
        Restriction fault = indexes.faults(unanswered).findFirst().orElseThrow();
        String problem = fault instanceof Restriction.Like
                ? "LIKE restriction is only supported on properly indexed columns, and no index answers " + fault + "."
                : "Neither the primary key nor an index answers " + fault + ".";
        if (unanswered instanceof Restriction.Or && fault.columns().stream().anyMatch(Column::isPrimaryKey)) {
            problem += " Inside OR, the key answers only = on the whole partition key or the whole primary key.";
        } else if (!where.namesPartitions()
                && (where.isSlice(fault)
                        || fault.columns().stream().anyMatch(column -> isServedWithinPartitions(table, column)))) {
            problem += " It helps to restrict the whole partition key (%s) by = or IN."
                    .formatted(Restriction.namesOf(table.partitionKey()));
        }
        if (fault instanceof Restriction.OnColumn single && canBeIndexed(table, single)) {
            return problem
                    + " This index would serve it: CREATE INDEX ON %s (%s)"
                            .formatted(table, UsableIndexes.targetText(UsableIndexes.target(single), single.column()));
        }
        return problem;
    }

    private static boolean isServedWithinPartitions(Table table, Column column) {
        return column.kind() == Column.Kind.PARTITION_KEY
                || table.indexes().stream()
                        .anyMatch(index -> index.columnId() == column.id() && index.kind() == Index.Kind.PARTITION);
    }

    private static boolean canBeIndexed(Table table, Restriction.OnColumn restriction) {
        Column column = restriction.column();
        return !table.isView()
                && !table.isCounter()
                && !table.keyspace().startsWith("system")
                && !column.type().referencesDuration()
                && !table.partitionKey().equals(List.of(column))
                && (column.type().isMultiCell()
                        || UsableIndexes.target(restriction).isWholeValue());
    }

    private static MantoException refusal(String remedy) {
        return ErrorCode.INVALID.exception("%s. %s", REFUSAL, remedy);
    }
}
