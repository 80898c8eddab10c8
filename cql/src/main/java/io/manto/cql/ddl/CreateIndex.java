package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import io.manto.core.schema.Column;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.IndexTarget;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.SchemaStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** CREATE INDEX, of all three kinds and in every spelling. */
final class CreateIndex {
    private static final Pattern NOT_WORD = Pattern.compile("\\W");

    private CreateIndex() {}

    static DdlResult apply(SchemaStatement.CreateIndex statement, Scope scope) {
        IndexOptions options = IndexOptions.of(statement);
        Table table = table(statement.table(), scope);
        String given = statement.name();
        if (given != null && scope.schema().findTableOfIndex(table.keyspace(), given) != null) {
            return scope.unchangedIf(statement.ifNotExists(), INVALID.exception("Index '%s' already exists", given));
        }
        IndexTarget written = onlyTarget(statement.targets(), options.spelling());
        Column column = table.column(written.column());
        Index.Target target = IndexTargets.check(table, column, written.part());
        if (given != null) {
            NameRules.check("Index", given);
        }
        int id = scope.editor().newId();
        Index index = new Index(
                id,
                id,
                given != null ? given : defaultName(table, column, scope.schema()),
                kind(statement, table),
                column.id(),
                target,
                options.spelling(),
                options.shown(),
                options.folding(column, target, scope),
                options.substrings());
        for (Index other : table.indexes()) {
            if (other.columnId() == index.columnId() && other.target() == target && other.kind() == index.kind()) {
                if (other.options().equals(index.options())) {
                    return scope.unchangedIf(
                            statement.ifNotExists(),
                            INVALID.exception(
                                    "Index %s is a duplicate of existing index %s", index.name(), other.name()));
                }
                if (other.spelling() == Index.Spelling.SAI && index.spelling() == Index.Spelling.SAI) {
                    throw INVALID.exception(
                            "Cannot create more than one storage-attached index on the same column: %s", column.name());
                }
            }
        }
        List<Index> indexes = new ArrayList<>(table.indexes());
        indexes.add(index);
        return scope.finish(
                DdlResult.Change.UPDATED, table.toBuilder().indexes(indexes).build());
    }

    private static Table table(Name name, Scope scope) {
        Table table = scope.schema().findTable(scope.existingKeyspace(name).name(), name.name());
        if (table == null) {
            throw INVALID.exception("Table '%s' doesn't exist", name.name());
        }
        if (table.isCounter() || table.isView()) {
            throw INVALID.exception(
                    "Secondary indexes on %s aren't supported",
                    table.isView() ? "materialized views" : "counter tables");
        }
        return table;
    }

    private static IndexTarget onlyTarget(List<IndexTarget> targets, Index.Spelling spelling) {
        if (targets.isEmpty()) {
            throw INVALID.exception("An index cannot be created without specifying a target column");
        }
        if (targets.size() > 1) {
            throw INVALID.exception(
                    "%s: %s. Index each one; a query can combine them",
                    spelling == Index.Spelling.SAI
                            ? "A storage-attached index cannot be created over multiple columns"
                            : "Only CUSTOM indexes support multiple columns, and none of Manto's does",
                    targets.stream().map(IndexTarget::column).collect(joining(", ")));
        }
        return targets.get(0);
    }

    private static Index.Kind kind(SchemaStatement.CreateIndex statement, Table table) {
        if (statement.partitionKey().isEmpty()) {
            return statement.global() ? Index.Kind.GLOBAL : Index.Kind.LOCAL;
        }
        if (statement.global()) {
            throw INVALID.exception("A GLOBAL index spans all partitions, so it takes no partition key");
        }
        List<String> partitionKey =
                table.partitionKey().stream().map(Column::name).toList();
        if (!statement.partitionKey().equals(partitionKey)) {
            throw INVALID.exception(
                    "An index within partitions must name the table's whole partition key, in order: (%s)",
                    String.join(", ", partitionKey));
        }
        return Index.Kind.PARTITION;
    }

    private static String defaultName(Table table, Column column, Schema schema) {
        String stem =
                NOT_WORD.matcher(table.name() + "_" + column.name() + "_idx").replaceAll("");
        String name = stem;
        for (int number = 1; schema.findTableOfIndex(table.keyspace(), name) != null; number++) {
            name = stem + "_" + number;
        }
        return name;
    }
}
