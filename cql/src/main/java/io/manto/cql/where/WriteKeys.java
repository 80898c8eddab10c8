package io.manto.cql.where;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Relation;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import java.util.ArrayList;
import java.util.List;

/** The rows that an UPDATE or a DELETE names. */
public final class WriteKeys {
    private final Table table;
    private final Where where;

    private WriteKeys(Table table, Where where) {
        this.table = table;
        this.where = where;
    }

    /** {@code onlyStatics} says that the statement writes static columns and no others. */
    public static WriteKeys forUpdate(Table table, List<Relation> relations, TermCompiler terms, boolean onlyStatics) {
        WriteKeys keys = new WriteKeys(table, Where.compile(table, relations, terms));
        keys.checkPartitions("UPDATE", onlyStatics);
        if (keys.hasBound(Column.Kind.CLUSTERING)) {
            throw INVALID.exception(
                    "Slice restrictions are not supported on the clustering columns in UPDATE statements");
        }
        if (!onlyStatics && !keys.namesRows()) {
            throw INVALID.exception("Some clustering keys are missing: %s", keys.unrestricted(table.clustering()));
        }
        keys.checkNothingLeft();
        return keys;
    }

    public static WriteKeys forDelete(Table table, List<Relation> relations, TermCompiler terms, boolean onlyStatics) {
        WriteKeys keys = new WriteKeys(table, Where.compile(table, relations, terms));
        keys.checkPartitions("DELETE", onlyStatics);
        keys.checkNothingLeft();
        return keys;
    }

    /** Their prefixes, in the order of their keys' values. */
    public List<byte[]> partitions(Bindings bindings) {
        return where.partitions(bindings);
    }

    /** Whether every clustering column has = or IN. */
    public boolean namesRows() {
        return where.namesRows();
    }

    /** Only if it {@link #namesRows}. */
    public List<RowKey> rows(Bindings bindings) {
        List<byte[]> partitions = where.partitions(bindings);
        List<byte[][]> clusterings = where.clusterings(bindings, partitions.size());
        List<RowKey> rows = new ArrayList<>(partitions.size() * clusterings.size());
        for (byte[] partition : partitions) {
            for (byte[][] clustering : clusterings) {
                rows.add(new RowKey(RowKey.clusteringPrefix(table, partition, clustering), clustering));
            }
        }
        return rows;
    }

    /** None is empty, and each lies in one partition. */
    public List<KeyRange> ranges(Bindings bindings) {
        List<byte[]> partitions = where.partitions(bindings);
        Slices slices = where.slices(bindings, partitions.size());
        List<KeyRange> ranges = new ArrayList<>();
        partitions.forEach(partition -> ranges.addAll(slices.in(partition)));
        return ranges;
    }

    public boolean restrictsClustering() {
        return where.restricts(Column.Kind.CLUSTERING);
    }

    public boolean hasPartitionIn() {
        return where.hasPartitionIn();
    }

    public boolean hasClusteringIn() {
        return where.hasClusteringIn();
    }

    public List<Integer> partitionKeyVariables() {
        return where.partitionKeyVariables();
    }

    private void checkPartitions(String statement, boolean onlyStatics) {
        for (Restriction restriction : where.all()) {
            if (restriction instanceof Restriction.Token) {
                throw INVALID.exception(
                        "The token function cannot be used in WHERE clauses for %s statements", statement);
            }
            if (restriction instanceof Restriction.Contains contains) {
                throw INVALID.exception("Cannot use %s with CONTAINS%s", statement, contains.key() ? " KEY" : "");
            }
            if (Role.of(restriction) == Role.FILTER) {
                throw INVALID.exception("Unsupported restriction for %s statements: %s", statement, restriction);
            }
        }
        String missing = unrestricted(table.partitionKey());
        if (!missing.isEmpty()) {
            throw INVALID.exception("Some partition key parts are missing: %s", missing);
        }
        if (hasBound(Column.Kind.PARTITION_KEY)) {
            throw INVALID.exception(
                    "Only EQ and IN relation are supported on the partition key (unless you use the token() function) for %s statements",
                    statement);
        }
        if (onlyStatics && restrictsClustering()) {
            throw INVALID.exception(
                    "Invalid restrictions on clustering columns since the %s statement modifies only static columns",
                    statement);
        }
    }

    private void checkNothingLeft() {
        for (Restriction restriction : where.rest()) {
            where.whyNoSlice(restriction).ifPresent(reason -> {
                throw INVALID.exception("%s", reason);
            });
        }
        List<Column> left = where.rest().stream()
                .flatMap(restriction -> restriction.columns().stream())
                .distinct()
                .toList();
        if (left.stream().anyMatch(Column::isPrimaryKey)) {
            throw INVALID.exception("Unsupported restriction: %s", new Restriction.And(where.rest()));
        }
        if (!left.isEmpty()) {
            throw INVALID.exception("Non PRIMARY KEY columns found in where clause: %s ", Restriction.namesOf(left));
        }
    }

    private boolean hasBound(Column.Kind kind) {
        return where.all().stream()
                .anyMatch(restriction -> Role.of(restriction).isBound()
                        && restriction.columns().get(0).kind() == kind);
    }

    private String unrestricted(List<Column> columns) {
        return Restriction.namesOf(columns.stream()
                .filter(column -> where.all().stream()
                        .noneMatch(restriction -> restriction.columns().contains(column)))
                .toList());
    }
}
