package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Mutation;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.Modification;
import io.manto.cql.term.BindVariables;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.TermCompiler;
import org.jspecify.annotations.Nullable;

/** One compiled INSERT, UPDATE or DELETE. */
record TableWrite(Table table, boolean counter, Attributes attributes, IfClause ifClause, Change change) {
    static TableWrite compile(Schema schema, @Nullable String keyspace, Modification statement, BindVariables markers) {
        Table table = schema.table(
                statement.table().keyspaceOr(keyspace), statement.table().name());
        checkTable(table);
        TermCompiler terms = new TermCompiler(schema, table, markers);
        Attributes attributes = Attributes.compile(statement.using(), terms);
        IfClause ifClause = IfClause.compile(table, statement.condition(), terms);
        Change change = compileChange(new Scope(table, terms, ifClause, new SizeRules(schema, table)), statement);
        TableWrite write = new TableWrite(table, table.isCounter(), attributes, ifClause, change);
        write.check();
        return write;
    }

    static void checkTable(Table table) {
        if (table.isView()) {
            throw INVALID.exception("Cannot directly modify a materialized view");
        }
    }

    boolean isConditional() {
        return !ifClause.isEmpty();
    }

    void addTo(Changes changes, Bindings bindings) {
        long timestamp = counter ? Mutation.NO_TIMESTAMP : attributes.timestamp(bindings, changes.defaultTimestamp());
        change.addTo(changes, bindings, timestamp, attributes.ttl(bindings, table.defaultTimeToLive()));
    }

    private static Change compileChange(Scope scope, Modification statement) {
        if (statement instanceof Modification.Insert insert) {
            return Inserts.compile(scope, insert);
        }
        if (statement instanceof Modification.InsertJson insert) {
            return JsonInsert.compile(scope, insert);
        }
        return statement instanceof Modification.Update update
                ? Updates.compile(scope, update)
                : Deletes.compile(scope, (Modification.Delete) statement);
    }

    private void check() {
        if (isConditional()) {
            if (attributes.timestamp() != null) {
                throw INVALID.exception("Cannot provide custom timestamp for conditional updates");
            }
            if (counter) {
                throw INVALID.exception("Conditional updates are not supported on counter tables");
            }
            change.checkForConditions();
        }
        if (counter && attributes.timestamp() != null) {
            throw INVALID.exception("Cannot provide custom timestamp for counter updates");
        }
        if (counter && attributes.ttl() != null) {
            throw INVALID.exception("Cannot provide custom TTL for counter updates");
        }
    }
}
