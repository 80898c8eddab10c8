package io.manto.gateway.plan;

import io.manto.core.predicate.Folding;
import io.manto.core.predicate.Operator;
import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Table;
import io.manto.cql.where.Restriction;
import io.manto.cql.where.Where;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The indexes of a table that one query can use, and the restrictions that they answer. */
final class UsableIndexes {
    private final Index[] oldestFirst;
    private final BranchKeys keys;

    UsableIndexes(Table table, Where where) {
        keys = new BranchKeys(table);
        oldestFirst = table.indexes().stream()
                .filter(index -> index.kind() != Index.Kind.PARTITION || where.namesPartitions())
                .toArray(Index[]::new);
    }

    List<Index> ofKind(Index.Kind kind) {
        return Arrays.stream(oldestFirst).filter(index -> index.kind() == kind).toList();
    }

    boolean answer(Restriction restriction) {
        return faults(restriction).findAny().isEmpty();
    }

    /** The simple restrictions within this one that nothing answers. */
    Stream<Restriction> faults(Restriction restriction) {
        if (restriction instanceof Restriction.Or or) {
            return or.parts().stream()
                    .flatMap(branch -> keys.unanswered(branch).stream())
                    .flatMap(this::faults);
        }
        if (restriction instanceof Restriction.And and) {
            return and.parts().stream().flatMap(this::faults);
        }
        boolean isAnswered = restriction instanceof Restriction.OnColumn single && oldest(single) != null;
        return isAnswered ? Stream.empty() : Stream.of(restriction);
    }

    /** The oldest index that answers a restriction decides what it means, whichever one is then read. */
    Folding folding(Restriction.OnColumn restriction) {
        Index index = oldest(restriction);
        return index == null ? Folding.NONE : index.folding();
    }

    boolean answerSubstrings(int columnId) {
        return Arrays.stream(oldestFirst).anyMatch(index -> index.columnId() == columnId && index.substrings());
    }

    /** The index that best gives the order of a column: one that folds nothing, and then one by partition. */
    Optional<Index> ordering(Column column) {
        return Arrays.stream(oldestFirst)
                .filter(index -> index.columnId() == column.id()
                        && index.kind() != Index.Kind.GLOBAL
                        && index.target().isWholeValue())
                .min(Comparator.comparing((Index index) -> !index.folding().equals(Folding.NONE))
                        .thenComparing(index -> index.kind() != Index.Kind.PARTITION));
    }

    private @Nullable Index oldest(Restriction.OnColumn restriction) {
        for (Index index : oldestFirst) {
            if (index.columnId() == restriction.column().id()
                    && index.target() == target(restriction)
                    && (index.kind() != Index.Kind.GLOBAL || namesTerms(restriction))) {
                return index;
            }
        }
        return null;
    }

    /** What an index must hold to answer the restriction. */
    static Index.Target target(Restriction.OnColumn restriction) {
        if (restriction instanceof Restriction.Contains contains) {
            return contains.key() ? Index.Target.KEYS : Index.Target.VALUES;
        }
        if (restriction instanceof Restriction.MapEntry) {
            return Index.Target.ENTRIES;
        }
        return restriction.column().type().isCollection() ? Index.Target.FULL : Index.Target.SIMPLE;
    }

    /** As CREATE INDEX has it. */
    static String targetText(Index.Target target, Column column) {
        return target == Index.Target.SIMPLE
                ? Restriction.nameOf(column)
                : target + "(" + Restriction.nameOf(column) + ")";
    }

    /** A global index scatters its terms over the shards, so it has no ranges. */
    private static boolean namesTerms(Restriction.OnColumn restriction) {
        if (restriction instanceof Restriction.Comparison comparison) {
            return comparison.operator() == Operator.EQUAL;
        }
        return restriction instanceof Restriction.In in ? !in.negated() : !(restriction instanceof Restriction.Like);
    }
}
