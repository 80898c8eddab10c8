package io.manto.gateway.frontend;

import io.manto.gateway.engine.Caller;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.Objects;

/** Carries the caller that the HTTP guard let in to the gRPC or REST method, in the request's own Vert.x context. */
public final class HttpCaller {
    private HttpCaller() {}

    public static void set(Caller caller) {
        Objects.requireNonNull(Vertx.currentContext()).putLocal(HttpCaller.class, caller);
    }

    /** Anonymous unless someone logged in. An engine that requires a login refuses that caller. */
    public static Caller current() {
        Context request = Vertx.currentContext();
        Caller caller = request == null ? null : request.getLocal(HttpCaller.class);
        return caller == null ? Caller.ANONYMOUS : caller;
    }
}
