package io.manto.gateway.security;

import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Role;
import io.manto.core.schema.SchemaObject;
import io.manto.core.schema.Securable;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Statement;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A plan that runs only for callers who may. Grants are part of the schema, and a plan serves one version of it: so
 * each role is checked once, and a revocation reaches the next execution of every statement.
 */
final class GuardedPlan implements Plan {
    private final Plan plan;
    private final Statement statement;
    private final Securables on;
    private final SchemaWriter writer;
    private final Set<Integer> admitted = ConcurrentHashMap.newKeySet();

    GuardedPlan(Plan plan, Statement statement, Securables on, SchemaWriter writer) {
        this.plan = plan;
        this.statement = statement;
        this.on = on;
        this.writer = writer;
    }

    /** The plan itself, or UNAUTHORIZED. */
    Plan openFor(Caller caller) {
        Integer roleId = caller.roleId();
        if (roleId == null || !admitted.contains(roleId)) {
            Authority authority = Authority.of(caller, on.schema());
            new StatementRules(authority, on).check(statement);
            admitted.add(authority.role().id());
        }
        return plan;
    }

    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        CompletableFuture<Result> result = openFor(caller).execute(caller, options);
        return statement instanceof SchemaStatement.CreateKeyspace || statement instanceof SchemaStatement.CreateTable
                ? result.thenCompose(outcome -> grantToCreator(caller, outcome))
                : result;
    }

    private CompletableFuture<Result> grantToCreator(Caller caller, Result outcome) {
        Result bare = outcome instanceof Result.Warned warned ? warned.result() : outcome;
        if (!(bare instanceof Result.SchemaChanged created)) {
            return CompletableFuture.completedFuture(outcome);
        }
        return writer.change(schema -> {
            SchemaObject object = created.name().isEmpty()
                    ? schema.findKeyspace(created.keyspace())
                    : schema.findTable(created.keyspace(), created.name());
            if (object == null) {
                return new SchemaWriter.Proposal(schema, outcome);
            }
            Securable.Kind kind = object instanceof Keyspace ? Securable.Kind.KEYSPACE : Securable.Kind.TABLE;
            Role creator = new RoleChanges(Authority.of(caller, schema), new Securables(schema, null))
                    .withAllPermissions(new Securable(kind, object.id()));
            return new SchemaWriter.Proposal(schema.edit().put(creator).build(), outcome);
        });
    }

    @Override
    public List<ColumnSpec> variables() {
        return plan.variables();
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return plan.partitionKeyVariables();
    }

    @Override
    public List<ColumnSpec> columns() {
        return plan.columns();
    }

    @Override
    public boolean isPageable() {
        return plan.isPageable();
    }
}
