package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.cql.syntax.Alteration;
import io.manto.cql.syntax.SchemaStatement;

/** ALTER TABLE. Each kind of change to columns has its own class. */
final class AlterTable {
    private AlterTable() {}

    static DdlResult apply(SchemaStatement.AlterTable statement, Scope scope) {
        Table table = scope.findTableOrView(statement.name());
        if (table == null) {
            return scope.missing("Table", statement.name(), statement.ifExists());
        }
        if (table.isView()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot use ALTER TABLE on a materialized view; use ALTER MATERIALIZED VIEW instead");
        }
        Table altered = alter(table, statement.alteration(), scope);
        return altered.columns().equals(table.columns()) && altered.options().equals(table.options())
                ? scope.unchanged()
                : scope.finish(DdlResult.Change.UPDATED, altered);
    }

    private static Table alter(Table table, Alteration alteration, Scope scope) {
        if (alteration instanceof Alteration.Add add) {
            return AddColumns.apply(add, table, scope);
        } else if (alteration instanceof Alteration.Drop drop) {
            return DropColumns.apply(drop, table, scope.schema());
        } else if (alteration instanceof Alteration.RenameAll rename) {
            return RenameColumns.apply(rename, table, scope);
        }
        TableOptions options = TableOption.alter(((Alteration.With) alteration).options(), table.options());
        if (options.gcGraceSeconds() == 0 && !scope.schema().viewsOf(table).isEmpty()) {
            throw ErrorCode.INVALID.exception(
                    "Cannot alter gc_grace_seconds of the base table of a materialized view to 0");
        }
        Table altered = table.toBuilder().options(options).build();
        CreateTable.checkCounters(altered);
        return altered;
    }
}
