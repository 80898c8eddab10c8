package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.manto.core.error.AlreadyExistsException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.core.schema.ViewDefinition;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.Ordering;
import io.manto.cql.syntax.PrimaryKey;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.where.ViewFilter;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** CREATE MATERIALIZED VIEW. Unlike Cassandra's, its key may hold any columns, and its filter may test any. */
final class CreateView {
    private CreateView() {}

    static DdlResult apply(SchemaStatement.CreateView statement, Scope scope) {
        String keyspace = scope.existingKeyspace(statement.name()).name();
        String name = statement.name().name();
        Select query = statement.query();
        String whereClause = new FilterText(UnaryOperator.identity()).clause(query.where());
        Table base = base(query.table(), keyspace, scope.schema());
        Table namesake = scope.findTableOrView(statement.name());
        if (namesake != null && !namesake.isView()) {
            throw INVALID.exception(
                    "Cannot create materialized view '%s' - a table with the same name already exists", name);
        }
        if (namesake != null) {
            return scope.unchangedIf(statement.ifNotExists(), new AlreadyExistsException(keyspace, name));
        }
        NameRules.check("Table", name);
        checkBase(base, name);
        List<Column> key = key(statement, base);
        ViewColumns columns = ViewColumns.of(name, base, key, query);
        ViewFilter filter = ViewFilter.compile(scope.schema(), base, query.where());
        filter.predicate().forEachColumn(id -> ViewColumns.requireNotStatic(base.column(id), name));
        requireRestricted(key, filter);
        Table view = Table.builder(scope.editor().newId(), keyspace, name)
                .columns(columns.columns())
                .options(checkOptions(TableOption.create(statement.options())))
                .view(new ViewDefinition(
                        base.id(),
                        query.selectors().isEmpty(),
                        whereClause,
                        filter.predicate(),
                        !query.groupBy().isEmpty(),
                        columns.aggregates()))
                .build();
        return scope.finish(DdlResult.Change.CREATED, view);
    }

    private static TableOptions checkOptions(TableOptions options) {
        if (options.defaultTimeToLive() > 0) {
            throw INVALID.exception(
                    "Cannot set default_time_to_live for a materialized view. Its rows expire with those of its table");
        }
        return options;
    }

    private static Table base(Name name, String keyspace, Schema schema) {
        if (!name.keyspaceOr(keyspace).equals(keyspace)) {
            throw INVALID.exception("Cannot create a materialized view on a table in a different keyspace");
        }
        Table base = schema.findTable(keyspace, name.name());
        if (base == null) {
            throw INVALID.exception("Base table '%s' doesn't exist", name.name());
        }
        if (base.isView()) {
            throw INVALID.exception("Base table '%s' doesn't exist: a view cannot be the base of another", name.name());
        }
        return base;
    }

    private static void checkBase(Table base, String view) {
        if (base.isCounter()) {
            throw INVALID.exception("Materialized views are not supported on counter tables");
        }
        if (base.gcGraceSeconds() == 0) {
            throw INVALID.exception(
                    "Cannot create materialized view '%s' for base table '%s' with gc_grace_seconds of 0",
                    view, base.name());
        }
    }

    private static List<Column> key(SchemaStatement.CreateView statement, Table base) {
        List<Ordering> order = statement.clusteringOrder();
        PrimaryKey key = statement.primaryKey();
        if (!order.isEmpty() && !order.stream().map(Ordering::column).toList().equals(key.clustering())) {
            throw INVALID.exception(
                    "Clustering key columns must exactly match columns in CLUSTERING ORDER BY directive");
        }
        return KeyColumns.of(
                key,
                order,
                Maps.uniqueIndex(base.columns(), Column::name),
                "materialized view '" + statement.name().name() + "'");
    }

    private static void requireRestricted(List<Column> key, ViewFilter filter) {
        Set<String> restricted = filter.restricted().stream().map(Column::name).collect(Collectors.toSet());
        String open = key.stream()
                .map(Column::name)
                .filter(name -> !restricted.contains(name))
                .sorted()
                .collect(joining(", "));
        if (!open.isEmpty()) {
            throw INVALID.exception("Primary key columns %s must be restricted with 'IS NOT NULL' or otherwise", open);
        }
    }
}
