package io.manto.gateway.security;

import io.manto.cql.syntax.RoleStatement;
import io.manto.cql.syntax.RoleStatement.RoleOptions;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.Result;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs a statement on roles. A change is checked again on the very schema that it changes. */
record RolePlan(RoleStatement statement, Securables on, SchemaWriter writer, Passwords passwords) implements Plan {
    @Override
    public CompletableFuture<Result> execute(Caller caller, Options options) {
        Authority authority = Authority.of(caller, on.schema());
        Result listing = new RoleListings(authority, on).list(statement);
        if (listing != null) {
            return CompletableFuture.completedFuture(listing);
        }
        RoleOptions given = roleOptions();
        if (given == null || given.password() == null) {
            String hash = given == null ? null : given.hashedPassword();
            return change(caller, hash == null ? null : Passwords.checkHash(hash));
        }
        // A trial first, so that no time goes on hashing for a caller who will be refused.
        new RoleChanges(authority, on).apply(statement, Passwords.UNMATCHABLE);
        return passwords.hash(given.password()).thenCompose(hash -> change(caller, hash));
    }

    private CompletableFuture<Result> change(Caller caller, @Nullable String hash) {
        return writer.change(schema -> {
            RoleChanges changes =
                    new RoleChanges(Authority.of(caller, schema), new Securables(schema, on.sessionKeyspace()));
            return new SchemaWriter.Proposal(changes.apply(statement, hash), Result.DONE);
        });
    }

    private @Nullable RoleOptions roleOptions() {
        if (statement instanceof RoleStatement.CreateRole create) {
            return create.options();
        }
        return statement instanceof RoleStatement.AlterRole alter ? alter.options() : null;
    }
}
