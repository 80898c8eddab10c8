package io.manto.server.client;

import static io.manto.core.error.ErrorCode.UNAUTHENTICATED;
import static io.manto.core.error.ErrorCode.UNAVAILABLE;

import com.google.common.base.Enums;
import com.google.common.base.Throwables;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.gateway.frontend.Statuses;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Says in one line why a call failed, and what to try. */
record ClientFailures(URI url, boolean loggedIn) {
    private static final Metadata.Key<String> CODE =
            Metadata.Key.of(Statuses.GRPC_TRAILER, Metadata.ASCII_STRING_MARSHALLER);

    MantoException explain(Throwable failure) {
        Metadata trailers = Status.trailersFromThrowable(failure);
        String code = trailers == null ? null : trailers.get(CODE);
        if (code != null) {
            return answer(code, String.valueOf(Status.fromThrowable(failure).getDescription()));
        }
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (!has(causes, IOException.class, StatusRuntimeException.class, StatusException.class)) {
            return MantoException.from(failure);
        }
        Throwable root = Throwables.getRootCause(failure);
        String detail = Objects.requireNonNullElse(root.getMessage(), "no reason given")
                .lines()
                .findFirst()
                .orElse("");
        if (has(causes, ConnectException.class, UnknownHostException.class)) {
            return UNAVAILABLE.exception("No server answers at %s. Start one with 'manto serve', or give --url", url);
        }
        if (has(causes, CertificateException.class)) {
            return UNAVAILABLE.exception(
                    "The certificate of %s is not trusted (%s). --ca-cert must have signed it, and --url must have a host that it names",
                    url, detail);
        }
        if (has(causes, SSLException.class)) {
            return UNAVAILABLE.exception("TLS with %s failed. If that server has no TLS, use http:// in --url", url);
        }
        return UNAVAILABLE.exception(
                "The connection to %s broke (%s). Is Manto's HTTP port there?%s",
                url, detail, url.getScheme().equals("http") ? " If it has TLS, use https:// in --url" : "");
    }

    private MantoException answer(String name, String message) {
        ErrorCode code = Enums.getIfPresent(ErrorCode.class, name).or(UNAVAILABLE);
        if (code != UNAUTHENTICATED) {
            return new MantoException(code, message);
        }
        return loggedIn
                ? code.exception("%s refused the login: %s", url, message)
                : code.exception("%s needs a login: give --user", url);
    }

    private static boolean has(List<Throwable> causes, Class<?>... kinds) {
        return List.of(kinds).stream().anyMatch(kind -> causes.stream().anyMatch(kind::isInstance));
    }
}
