package io.manto.gateway.rest;

import static io.manto.core.error.ErrorCode.UNAUTHENTICATED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.PercentEscaper;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Engine;
import io.manto.gateway.frontend.CallThread;
import io.manto.gateway.frontend.Failures;
import io.manto.gateway.frontend.HttpCaller;
import io.manto.gateway.frontend.Statuses;
import io.manto.gateway.grpc.Cancellations;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands before every route of the HTTP port, gRPC's included, and decides before a body is read. Without
 * authentication, it lets in local programs only. With it, all but probes, metrics and the console's files need
 * a role's password.
 */
@Singleton
public final class HttpGuard {
    public static final int ORDER = Integer.MIN_VALUE + 2;
    public static final Set<String> OPEN_PATHS =
            Set.of("/q/health", "/q/health/live", "/q/health/ready", "/q/health/started", "/q/metrics");
    /** No segment starts with a dot or holds an escape, so none leads out of its folder. */
    private static final Pattern CONSOLE_FILE =
            Pattern.compile("/|/index\\.html|/(console|webjars)(/\\w[\\w.-]*){1,8}");

    private static final String BASIC = "Basic ";
    private static final String GRPC = "application/grpc";
    private static final PercentEscaper GRPC_MESSAGE = new PercentEscaper(" ,.:/", false);

    private final Engine engine;

    HttpGuard(Engine engine) {
        this.engine = engine;
    }

    void install(@Observes Router router) {
        router.route().order(ORDER).handler(this::handle);
    }

    private void handle(RoutingContext context) {
        HttpServerRequest request = context.request();
        Cancellations.watch(context);
        try {
            checkUncompressed(request.getHeader("grpc-encoding"));
            if (!engine.logins().required()) {
                LocalOrigin.check(host(request), request.getHeader(HttpHeaders.ORIGIN));
            } else if (!isOpen(request)) {
                admit(context, logIn(request.getHeader(HttpHeaders.AUTHORIZATION)));
                return;
            }
        } catch (MantoException e) {
            refuse(context, e);
            return;
        }
        context.next();
    }

    private static boolean isOpen(HttpServerRequest request) {
        return OPEN_PATHS.contains(request.path())
                || CONSOLE_FILE.matcher(request.path()).matches();
    }

    /** Vert.x limits a gRPC message's size only as it was sent, and would inflate it without bound. */
    private static void checkUncompressed(@Nullable String encoding) {
        if (encoding != null && !encoding.equals("identity")) {
            throw ErrorCode.INVALID.exception("Compressed gRPC requests are not supported");
        }
    }

    private CompletableFuture<Caller> logIn(@Nullable String authorization) {
        String credentials = authorization == null ? "" : decode(authorization);
        int colon = credentials.indexOf(':');
        if (colon < 0) {
            throw UNAUTHENTICATED.exception("Log in with the header Authorization: Basic base64(role:password)");
        }
        return engine.logins().logIn(credentials.substring(0, colon), credentials.substring(colon + 1));
    }

    private static String decode(String authorization) {
        try {
            return authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())
                    ? new String(
                            Base64.getDecoder()
                                    .decode(authorization
                                            .substring(BASIC.length())
                                            .strip()),
                            UTF_8)
                    : "";
        } catch (IllegalArgumentException notBase64) {
            return "";
        }
    }

    /** Quarkus holds back a request's body until a route asks for it, so none is lost while a password is checked. */
    private static void admit(RoutingContext context, CompletableFuture<Caller> login) {
        Executor thread = login.isDone() ? Runnable::run : CallThread.current();
        Futures.whenDone(
                login,
                caller -> thread.execute(() -> {
                    HttpCaller.set(caller);
                    context.next();
                }),
                failure -> thread.execute(() -> refuse(context, Failures.explain(failure))));
    }

    private static @Nullable String host(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        if (authority == null) {
            return null;
        }
        return authority.port() < 0 ? authority.host() : authority.host() + ":" + authority.port();
    }

    private static void refuse(RoutingContext context, MantoException failure) {
        HttpServerResponse response = context.response();
        if (response.closed()) {
            return;
        }
        Statuses statuses = Statuses.of(failure.code());
        String type = context.request().getHeader(HttpHeaders.CONTENT_TYPE);
        if (type != null && type.startsWith(GRPC)) {
            response.putHeader(HttpHeaders.CONTENT_TYPE, GRPC)
                    .putHeader("grpc-status", Integer.toString(statuses.grpc().value()))
                    .putHeader("grpc-message", GRPC_MESSAGE.escape(failure.getMessage()))
                    .putHeader(Statuses.GRPC_TRAILER, failure.code().name())
                    .end();
        } else {
            if (failure.code() == UNAUTHENTICATED) {
                response.putHeader("WWW-Authenticate", "Basic realm=\"Manto\", charset=\"UTF-8\"");
            }
            JsonResponses.send(response, statuses.http(), JsonResponses.toJson(failure));
        }
        context.request().resume();
    }
}
