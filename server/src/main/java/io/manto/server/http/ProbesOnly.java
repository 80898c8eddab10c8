package io.manto.server.http;

import io.manto.cluster.membership.Role;
import io.manto.gateway.rest.HttpGuard;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;

/** Leaves a node that is not a gateway no route but its probes and metrics. It stands before even the guard. */
@Singleton
class ProbesOnly {
    void install(@Observes Router router) {
        if (!HttpApplication.instance().settings().has(Role.GATEWAY)) {
            router.route().order(HttpGuard.ORDER - 2).handler(ProbesOnly::handle);
        }
    }

    private static void handle(RoutingContext context) {
        if (HttpGuard.OPEN_PATHS.contains(context.request().path())) {
            context.next();
        } else {
            context.response()
                    .setStatusCode(HttpURLConnection.HTTP_NOT_FOUND)
                    .putHeader("Content-Type", "text/plain")
                    .end("This node is not a gateway: it serves only /q/health and /q/metrics\n");
            context.request().resume();
        }
    }
}
