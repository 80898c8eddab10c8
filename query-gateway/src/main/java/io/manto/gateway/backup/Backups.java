package io.manto.gateway.backup;

import io.manto.core.runtime.Futures;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.security.Security;
import java.util.concurrent.CompletableFuture;

/** Starts backups and restores. They carry every row and every password's hash, so they are for superusers. */
public final class Backups {
    private final Backend backend;
    private final SchemaWriter schemaWriter;
    private final Security security;

    public Backups(Backend backend, SchemaWriter schemaWriter, Security security) {
        this.backend = backend;
        this.schemaWriter = schemaWriter;
        this.security = security;
    }

    /** It has every write that was acknowledged before the call, and must be closed. */
    public CompletableFuture<Backup> backUp(Caller caller) {
        return Futures.attempt(() -> {
            security.requireSuperuser(caller, "make a backup");
            return new Cutter(backend).cut().thenApply(cut -> new Backup(cut, backend.scheduler()));
        });
    }

    /** It throws if the caller may not. */
    public Restore restore(Caller caller) {
        security.requireSuperuser(caller, "restore a backup");
        return new Restore(backend, schemaWriter);
    }
}
