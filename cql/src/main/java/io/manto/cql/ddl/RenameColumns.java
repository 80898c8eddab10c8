package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.util.Objects.requireNonNull;

import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.Alteration;
import io.manto.cql.syntax.Rename;
import io.manto.cql.syntax.Select;
import java.util.ArrayList;
import java.util.List;

/** ALTER TABLE ... RENAME. The table's views follow, in their columns and in the text of their filters. */
final class RenameColumns {
    private RenameColumns() {}

    static Table apply(Alteration.RenameAll statement, Table table, Scope scope) {
        Table renamed = table;
        List<Table> views = new ArrayList<>(scope.schema().viewsOf(table));
        for (Rename rename : statement.renames()) {
            if (statement.ifExists() && renamed.findColumn(rename.from()) == null) {
                continue;
            }
            Column column = renamed.column(rename.from());
            if (!column.isPrimaryKey()) {
                throw INVALID.exception("Cannot rename non PRIMARY KEY column %s", column.name());
            }
            NameRules.checkColumn(rename.to());
            renamed = rename(renamed, column, rename.to()).build();
            DropColumns.requireUnindexed("Can't rename", column, table);
            views.replaceAll(view -> rename(view, column, rename.to())
                    .view(renameInFilter(requireNonNull(view.view()), rename))
                    .build());
        }
        views.forEach(scope.editor()::put);
        return renamed;
    }

    private static Table.Builder rename(Table table, Column column, String name) {
        if (table.findColumn(column.id()) != null && table.findColumn(name) != null) {
            throw INVALID.exception(
                    "Cannot rename column %s to %s in table '%s'; another column with that name already exists",
                    column.name(), name, table);
        }
        return table.toBuilder()
                .columns(table.columns().stream()
                        .map(each -> each.id() == column.id() ? each.withName(name) : each)
                        .toList());
    }

    private static ViewDefinition renameInFilter(ViewDefinition view, Rename rename) {
        Select query = (Select)
                CqlParser.parse("SELECT * FROM t WHERE " + view.whereClause()).statement();
        String text = new FilterText(name -> name.equals(rename.from()) ? rename.to() : name).clause(query.where());
        return new ViewDefinition(
                view.baseTableId(), view.allColumns(), text, view.filter(), view.grouped(), view.aggregates());
    }
}
