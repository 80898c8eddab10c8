package io.manto.cql.ddl;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Table;
import io.manto.core.schema.TableOptions;
import io.manto.cql.syntax.SchemaStatement;

/** ALTER MATERIALIZED VIEW, which changes options alone. */
final class AlterView {
    private AlterView() {}

    static DdlResult apply(SchemaStatement.AlterView statement, Scope scope) {
        Table view = scope.findView(statement.name());
        if (view == null) {
            return scope.missing("Materialized view", statement.name(), statement.ifExists());
        }
        TableOptions options = TableOption.alter(statement.options(), view.options());
        if (options.defaultTimeToLive() > 0) {
            throw ErrorCode.INVALID.exception(
                    "Forbidden default_time_to_live detected for a materialized view. Its rows expire with those of its table");
        }
        if (options.gcGraceSeconds() == 0) {
            throw ErrorCode.INVALID.exception("Cannot alter gc_grace_seconds of a materialized view to 0");
        }
        return scope.finish(
                DdlResult.Change.UPDATED, view.toBuilder().options(options).build());
    }
}
