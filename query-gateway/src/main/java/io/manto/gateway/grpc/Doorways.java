package io.manto.gateway.grpc;

import io.manto.api.v1.BackupsGrpc;
import io.manto.api.v1.BulkGrpc;
import io.manto.api.v1.GatewayGrpc;
import io.manto.gateway.frontend.LargeRequests;
import io.manto.gateway.rest.HttpGuard;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;

/** Gives each call of Manto's gRPC services a {@link Doorway}. */
@Singleton
final class Doorways {
    private static final String PACKAGE = "/manto.v1.";
    private static final String PIPELINE = "/" + GatewayGrpc.getPipelineMethod().getFullMethodName();
    private static final Set<String> TRANSFERS = Set.of(
            "/" + BulkGrpc.getWriteMethod().getFullMethodName(),
            "/" + BackupsGrpc.getRestoreMethod().getFullMethodName());

    private final LargeRequests largeRequests;

    Doorways(LargeRequests largeRequests) {
        this.largeRequests = largeRequests;
    }

    /** Runs the action if the current call has a doorway and it turns a message away. */
    static void whenRefused(Runnable action) {
        Context call = Vertx.currentContext();
        Entry entry = call == null ? null : call.getLocal(Entry.class);
        if (entry != null) {
            entry.doorway().whenRefused(action);
        }
    }

    void install(@Observes Router router) {
        router.route().order(HttpGuard.ORDER - 1).handler(exchange -> route(exchange, router));
    }

    /** A route cannot replace its request, so the doorway is routed as a new one. */
    private void route(RoutingContext exchange, Router router) {
        Context call = Objects.requireNonNull(Vertx.currentContext());
        String path = exchange.normalizedPath();
        if (!path.startsWith(PACKAGE)) {
            exchange.next();
            return;
        }
        Entry entry = call.getLocal(Entry.class);
        if (entry == null) {
            LargeRequests.Room room = largeRequests.newRoom();
            Doorway doorway = new Doorway(exchange.request(), admission(path, room));
            call.putLocal(Entry.class, new Entry(doorway, room));
            router.handle(doorway);
        } else {
            exchange.addEndHandler(ended -> entry.close());
            exchange.next();
        }
    }

    /**
     * A message keeps its room until it is answered or, in a pipeline, which has a backlog of its own, until it has
     * arrived. Loads and restores need none, being few at a time.
     */
    private static Doorway.Admission admission(String path, LargeRequests.Room room) {
        if (!path.equals(PIPELINE)) {
            return TRANSFERS.contains(path) ? length -> true : room::growTo;
        }
        return new Doorway.Admission() {
            @Override
            public boolean admits(int length) {
                return room.growTo(length);
            }

            @Override
            public void arrived() {
                room.vacate();
            }
        };
    }

    private record Entry(Doorway doorway, LargeRequests.Room room) {
        void close() {
            doorway.close();
            room.vacate();
        }
    }
}
