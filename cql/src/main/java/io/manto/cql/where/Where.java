package io.manto.cql.where;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.collect.Sets;
import io.manto.core.key.KeyRange;
import io.manto.core.key.KeyRanges;
import io.manto.core.key.RowKey;
import io.manto.core.predicate.Operator;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A WHERE clause, split into what the primary key answers and the rest, which rows must be tested for. */
public final class Where {
    private final Table table;
    private final List<Restriction> all = new ArrayList<>();
    private final KeyPrefix partitionKey;
    private final KeyPrefix clustering;
    private final List<Restriction> bounds;
    private final List<Restriction.Token> tokens = new ArrayList<>();
    private final List<Restriction> rest;

    private Where(Table table, List<Restriction> restrictions) {
        this.table = table;
        Conflicts.checkUnlessIndexed(table, restrictions);
        for (Restriction restriction : restrictions) {
            all.addAll(restriction instanceof Restriction.And between ? between.parts() : List.of(restriction));
        }
        partitionKey = KeyPrefix.of(table.partitionKey(), all);
        clustering = KeyPrefix.of(table.clustering(), all);
        bounds = namesRows()
                ? List.of()
                : KeyPrefix.startingAt(table.clustering().get(clustering.length()), Role::isBound, all);
        for (Restriction restriction : all) {
            if (restriction instanceof Restriction.Token token && token.operator() != Operator.NOT_EQUAL) {
                tokens.add(token);
            }
        }
        Set<Restriction> answered = Sets.newIdentityHashSet();
        answered.addAll(tokens);
        if (namesPartitions()) {
            answered.addAll(partitionKey.restrictions());
            answered.addAll(clustering.restrictions());
            answered.addAll(bounds);
        }
        rest = all.stream()
                .filter(restriction -> !answered.contains(restriction))
                .toList();
    }

    public static Where compile(Table table, List<Relation> relations, TermCompiler terms) {
        Where where = new Where(table, new RelationCompiler(table, terms).compile(relations));
        for (Restriction leaf : new Restriction.And(where.all).leaves()) {
            if (leaf instanceof Restriction.NotNull) {
                throw INVALID.exception("Unsupported restriction: %s", leaf);
            }
        }
        return where;
    }

    /** The restrictions that must all hold, in the order written. */
    public List<Restriction> all() {
        return Collections.unmodifiableList(all);
    }

    /** Those that {@link #partitions}, {@link #slices} and {@link #tokenRange} do not answer. */
    public List<Restriction> rest() {
        return rest;
    }

    /** Whether every column of the partition key has = or IN. */
    public boolean namesPartitions() {
        return partitionKey.length() == table.partitionKey().size();
    }

    /** Whether every clustering column has = or IN. */
    public boolean namesRows() {
        return clustering.length() == table.clustering().size();
    }

    public boolean hasPartitionIn() {
        return partitionKey.hasIn();
    }

    public boolean hasClusteringIn() {
        return clustering.hasIn();
    }

    public boolean restrictsToken() {
        return !tokens.isEmpty();
    }

    /** Whether any restriction, at any depth, is on a column of this kind. */
    public boolean restricts(Column.Kind kind) {
        return new Restriction.And(all)
                .leaves().stream().flatMap(leaf -> leaf.columns().stream()).anyMatch(column -> column.kind() == kind);
    }

    /** The columns that have one value in every row of the answer. */
    public Set<Column> equalColumns() {
        return all.stream()
                .filter(restriction -> Role.of(restriction) == Role.EQUAL)
                .flatMap(restriction -> restriction.columns().stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The bind markers that make up the partition key, by which a driver routes. */
    public List<Integer> partitionKeyVariables() {
        return namesPartitions() ? partitionKey.markers() : List.of();
    }

    /** Whether it is one of the restrictions that pick a run of each partition's rows. */
    public boolean isSlice(Restriction restriction) {
        return clustering.restrictions().contains(restriction) || bounds.contains(restriction);
    }

    /** Cassandra's reason why a restriction of a clustering column is no part of a slice, if that is what it is. */
    public Optional<String> whyNoSlice(Restriction restriction) {
        Role role = Role.of(restriction);
        if (isSlice(restriction)
                || role == Role.FILTER
                || restriction.columns().isEmpty()
                || restriction.columns().get(0).kind() != Column.Kind.CLUSTERING) {
            return Optional.empty();
        }
        if (role == Role.CONTAINS) {
            return Optional.of(
                    "Clustering columns can only be restricted with CONTAINS with a secondary index or filtering");
        }
        Column column = restriction.columns().get(0);
        if (column.position() <= clustering.length()) {
            return Optional.empty();
        }
        String preceding = table.clustering().get(clustering.length()).name();
        if (bounds.isEmpty()) {
            return Optional.of(
                    "PRIMARY KEY column \"%s\" cannot be restricted as preceding column \"%s\" is not restricted"
                            .formatted(column.name(), preceding));
        }
        return Optional.of(
                "%s column \"%s\" cannot be restricted (preceding column \"%s\" is restricted by a non-EQ relation)"
                        .formatted(
                                all.indexOf(bounds.get(0)) < all.indexOf(restriction) ? "Clustering" : "PRIMARY KEY",
                                column.name(),
                                preceding));
    }

    /** The prefixes of the partitions that it {@linkplain #namesPartitions names}, in the order of their keys' values. */
    public List<byte[]> partitions(Bindings bindings) {
        List<byte[][]> keys = partitionKey.bind(bindings);
        List<byte[]> prefixes = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            prefixes.add(RowKey.partitionPrefix(table, keys.get(i)));
        }
        for (Restriction.Token restriction : tokens) {
            KeyRange range = keysOf(restriction.operator(), restriction.token(bindings));
            prefixes.removeIf(prefix -> !range.contains(prefix));
        }
        return prefixes;
    }

    /** The rows wanted of each of so many named partitions. */
    public Slices slices(Bindings bindings, int partitions) {
        if (clustering.length() == 0 && bounds.isEmpty()) {
            return Slices.WHOLE;
        }
        List<KeyRange> suffixes = new ArrayList<>();
        for (byte[][] prefix : clusterings(bindings, partitions)) {
            List<KeyRange> ranges = List.of(KeyRange.prefixed(Slice.suffix(table, prefix)));
            for (Restriction bound : bounds) {
                ranges = KeyRanges.intersection(ranges, Slice.of(table, prefix, bound, bindings));
            }
            suffixes.addAll(ranges);
        }
        return new Slices(KeyRanges.sorted(suffixes));
    }

    List<byte[][]> clusterings(Bindings bindings, int partitions) {
        List<byte[][]> prefixes = clustering.bind(bindings);
        KeyPrefix.checkProduct(partitions, prefixes.size());
        return prefixes;
    }

    public KeyRange tokenRange(Bindings bindings) {
        KeyRange range = KeyRange.ALL;
        for (Restriction.Token restriction : tokens) {
            long token = restriction.token(bindings);
            // The lowest token is both the start and the end of the ring, which is how tools scan all of it.
            if (token != Long.MIN_VALUE) {
                range = range.intersect(keysOf(restriction.operator(), token));
            }
        }
        return range;
    }

    private static KeyRange keysOf(Operator operator, long token) {
        return operator.keysComparedTo(KeyRange.tokens(token, token));
    }
}
