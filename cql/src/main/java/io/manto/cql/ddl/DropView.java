package io.manto.cql.ddl;

import io.manto.core.schema.Table;
import io.manto.cql.syntax.SchemaStatement;

/** DROP MATERIALIZED VIEW. */
final class DropView {
    private DropView() {}

    static DdlResult apply(SchemaStatement.DropView statement, Scope scope) {
        Table view = scope.findView(statement.name());
        return view == null
                ? scope.missing("Materialized view", statement.name(), statement.ifExists())
                : scope.finish(DdlResult.Change.DROPPED, view);
    }
}
