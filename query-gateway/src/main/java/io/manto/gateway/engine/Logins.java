package io.manto.gateway.engine;

import java.util.concurrent.CompletableFuture;

/** How a client becomes a {@link Caller}. */
public interface Logins {
    /** Authentication is off, and everyone is anonymous. */
    Logins NONE = new Logins() {
        @Override
        public boolean required() {
            return false;
        }

        @Override
        public CompletableFuture<Caller> logIn(String role, String password) {
            return CompletableFuture.completedFuture(Caller.ANONYMOUS);
        }
    };

    /** Whether a caller needs a role, which only {@link #logIn} gives. */
    boolean required();

    /** It fails with UNAUTHENTICATED unless the password is the role's. One that was checked before is done on return. */
    CompletableFuture<Caller> logIn(String role, String password);
}
