package io.manto.gateway.security;

import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.cql.syntax.Name;
import io.manto.cql.syntax.ParsedStatement;
import io.manto.cql.syntax.RoleStatement;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.engine.Logins;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Planner;
import io.manto.gateway.engine.Result;
import io.manto.log.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Puts a gateway's {@link AccessPolicy} between its front ends and its plans. */
public final class Security {
    private static final String ADMIN = "admin";

    private final Passwords passwords = new Passwords();
    private final Catalog catalog;
    private final SchemaWriter writer;
    private final AccessPolicy policy;
    private final Logins logins;

    /** The catalog must have caught up. */
    public Security(Catalog catalog, SchemaWriter writer, AccessPolicy policy) {
        this.catalog = catalog;
        this.writer = writer;
        this.policy = policy;
        boolean hasRoles = !catalog.current().objects(Role.class).isEmpty();
        boolean authenticates =
                policy.alwaysAuthenticates() || policy.authenticate().orElse(hasRoles);
        logins = authenticates ? new PasswordLogins(catalog, passwords) : Logins.NONE;
    }

    public Logins logins() {
        return logins;
    }

    /** With authentication on, it throws unless the caller is a superuser. */
    public void requireSuperuser(Caller caller, String action) {
        if (logins.required()) {
            Authority.of(caller, catalog.current()).requireSuperuser(action);
        }
    }

    /** A planner that adds the statements on roles and, with authentication on, checks every other. */
    public Planner guard(Planner planner) {
        return new GuardedPlanner(planner);
    }

    /** Sees to it that somebody can log in, or fails with CONFIGURATION. */
    public CompletableFuture<Result> createFirstSuperuser() {
        if (!logins.required() || !needsAdmin(catalog.current())) {
            return CompletableFuture.completedFuture(Result.DONE);
        }
        return Futures.attempt(() -> passwords.hash(policy.adminPassword()
                        .orElseThrow(() -> ErrorCode.CONFIGURATION.exception(
                                "Authentication is on and there is no superuser yet: give the password for the role %s"
                                        + " in --admin-password-file or MANTO_ADMIN_PASSWORD",
                                ADMIN))))
                .thenCompose(hash -> writer.change(schema ->
                        new SchemaWriter.Proposal(needsAdmin(schema) ? withAdmin(schema, hash) : schema, Result.DONE)));
    }

    private boolean needsAdmin(Schema schema) {
        return policy.resetAdmin() || !Authority.hasSuperuserLogin(schema);
    }

    /** The new role has a new id, so whoever was logged in as the old one is shut out. */
    private static Schema withAdmin(Schema schema, String hash) {
        Schema.Editor editor = schema.edit();
        Role old = schema.findRole(ADMIN);
        if (old != null) {
            editor.remove(old);
        }
        return editor.put(new Role(editor.newId(), ADMIN, hash, true, true, Set.of(), Set.of()))
                .build();
    }

    private final class GuardedPlanner implements Planner {
        private final Planner planner;

        GuardedPlanner(Planner planner) {
            this.planner = planner;
        }

        @Override
        public Plan plan(ParsedStatement parsed, @Nullable String keyspace, Schema schema) {
            Securables on = new Securables(schema, keyspace);
            if (parsed.statement() instanceof RoleStatement statement) {
                return new RolePlan(statement, on, writer, passwords);
            }
            Plan plan = planner.plan(parsed, keyspace, schema);
            return logins.required() ? new GuardedPlan(plan, parsed.statement(), on, writer) : plan;
        }

        @Override
        public void permitWrites(Caller caller, Name table, Schema schema) {
            planner.permitWrites(caller, table, schema);
            if (logins.required()) {
                new StatementRules(Authority.of(caller, schema), new Securables(schema, caller.keyspace()))
                        .checkWrite(table);
            }
        }

        @Override
        public CompletableFuture<Result> executeBatch(
                Caller caller, Engine.BatchKind kind, List<BoundPlan> writes, Options options) {
            List<BoundPlan> opened = new ArrayList<>(writes.size());
            for (BoundPlan write : writes) {
                opened.add(
                        write.plan() instanceof GuardedPlan guarded
                                ? new BoundPlan(guarded.openFor(caller), write.values())
                                : write);
            }
            return planner.executeBatch(caller, kind, opened, options);
        }
    }
}
