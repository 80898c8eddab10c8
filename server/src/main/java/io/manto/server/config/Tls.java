package io.manto.server.config;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** The PEM files with which the server proves who it is. */
public record Tls(Path certificate, Path key) {
    public static final List<String> PROTOCOLS = List.of("TLSv1.3", "TLSv1.2");

    public SslContext serverContext() throws SSLException {
        return SslContextBuilder.forServer(certificate.toFile(), key.toFile())
                .protocols(PROTOCOLS)
                .build();
    }

    /** Why they can't be used, if they can't. */
    Optional<String> problem() {
        try {
            serverContext();
            return Optional.empty();
        } catch (SSLException | IllegalArgumentException e) {
            return Optional.of(
                    "--tls-cert must be a readable PEM certificate chain, and --tls-key an unencrypted PKCS #8"
                            + " PEM key (openssl pkcs8 -topk8 -nocrypt converts one): " + e.getMessage());
        }
    }
}
