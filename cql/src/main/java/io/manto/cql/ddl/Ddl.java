package io.manto.cql.ddl;

import io.manto.core.schema.Schema;
import io.manto.cql.syntax.SchemaStatement;
import org.jspecify.annotations.Nullable;

/** Applies a statement to a schema. */
public final class Ddl {
    private Ddl() {}

    /**
     * Checks the statement against the schema and makes the next version.
     *
     * @param keyspace the session's, for names that have none
     * @throws MantoException if a rule forbids the change
     */
    public static DdlResult apply(SchemaStatement statement, @Nullable String keyspace, Schema schema) {
        Scope scope = new Scope(schema, keyspace);
        if (statement instanceof SchemaStatement.CreateKeyspace create) {
            return CreateKeyspace.apply(create, scope);
        } else if (statement instanceof SchemaStatement.AlterKeyspace alter) {
            return AlterKeyspace.apply(alter, scope);
        } else if (statement instanceof SchemaStatement.DropKeyspace drop) {
            return DropKeyspace.apply(drop, scope);
        } else if (statement instanceof SchemaStatement.CreateTable create) {
            return CreateTable.apply(create, scope);
        } else if (statement instanceof SchemaStatement.AlterTable alter) {
            return AlterTable.apply(alter, scope);
        } else if (statement instanceof SchemaStatement.DropTable drop) {
            return DropTable.apply(drop, scope);
        } else if (statement instanceof SchemaStatement.Truncate truncate) {
            return Truncate.apply(truncate, scope);
        } else if (statement instanceof SchemaStatement.CreateType create) {
            return CreateType.apply(create, scope);
        } else if (statement instanceof SchemaStatement.AlterType alter) {
            return AlterType.apply(alter, scope);
        } else if (statement instanceof SchemaStatement.DropType drop) {
            return DropType.apply(drop, scope);
        } else if (statement instanceof SchemaStatement.CreateIndex create) {
            return CreateIndex.apply(create, scope);
        } else if (statement instanceof SchemaStatement.DropIndex drop) {
            return DropIndex.apply(drop, scope);
        } else if (statement instanceof SchemaStatement.CreateView create) {
            return CreateView.apply(create, scope);
        } else if (statement instanceof SchemaStatement.AlterView alter) {
            return AlterView.apply(alter, scope);
        } else if (statement instanceof SchemaStatement.DropView drop) {
            return DropView.apply(drop, scope);
        } else if (statement instanceof SchemaStatement.Rebuild rebuild) {
            return Rebuild.apply(rebuild, scope);
        } else if (statement instanceof SchemaStatement.CreateSource create) {
            return CreateSource.apply(create, scope);
        }
        return DropSource.apply((SchemaStatement.DropSource) statement, scope);
    }
}
