package io.manto.core.service;

import io.manto.core.runtime.Futures;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A gateway's assurance that it has every schema change that any gateway has acknowledged. */
public interface SchemaLease {
    /** For the only gateway, which makes every change itself. */
    SchemaLease PERPETUAL = new SchemaLease() {
        @Override
        public boolean isHeld() {
            return true;
        }

        @Override
        public CompletableFuture<@Nullable Void> awaitHeld() {
            return Futures.done();
        }

        @Override
        public CompletableFuture<@Nullable Void> awaitEveryGateway(long version) {
            return Futures.done();
        }
    };

    boolean isHeld();

    /** Done once the lease has been held at some moment since the call. It fails with UNAVAILABLE. */
    CompletableFuture<@Nullable Void> awaitHeld();

    /** Done once no gateway can hold a lease without this version of the schema. */
    CompletableFuture<@Nullable Void> awaitEveryGateway(long version);
}
