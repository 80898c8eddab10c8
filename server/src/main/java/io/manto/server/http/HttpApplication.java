package io.manto.server.http;

import static java.util.Objects.requireNonNull;

import io.manto.core.error.Limits;
import io.manto.server.config.Settings;
import io.manto.server.config.Tls;
import io.manto.server.instance.Instance;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Puts an instance that is already running on the HTTP port, so that a refusal to start never involves Quarkus. */
public final class HttpApplication implements QuarkusApplication {
    /** Quarkus makes its beans itself, and a static field is the one way to hand it an object. */
    private static volatile @Nullable Launch launch;

    /** Serves until the process is told to stop, and returns the exit code. */
    public static int serve(Instance instance, Runnable onReady) {
        launch = new Launch(instance, onReady);
        Settings.Network network = instance.settings().network();
        System.setProperty("manto.listen", network.listen().getHostAddress());
        System.setProperty("quarkus.http.port", Integer.toString(network.httpPort()));
        System.setProperty("quarkus.grpc.server.max-inbound-message-size", Integer.toString(Limits.REQUEST_BYTES));
        System.setProperty("quarkus.http.limits.max-connections", Integer.toString(Limits.CONNECTIONS));
        network.tls().ifPresent(tls -> serveOnlyTls(tls, network.httpPort()));
        AtomicInteger exitCode = new AtomicInteger();
        Quarkus.run(HttpApplication.class, (code, failure) -> exitCode.set(code));
        return exitCode.get();
    }

    private static void serveOnlyTls(Tls tls, int port) {
        System.setProperty("quarkus.http.insecure-requests", "disabled");
        System.setProperty("quarkus.http.ssl-port", Integer.toString(port));
        System.setProperty("quarkus.http.ssl.protocols", String.join(",", Tls.PROTOCOLS));
        System.setProperty(
                "quarkus.http.ssl.certificate.files", tls.certificate().toString());
        System.setProperty("quarkus.http.ssl.certificate.key-files", tls.key().toString());
    }

    @Override
    public int run(String... arguments) {
        requireNonNull(launch).onReady().run();
        Quarkus.waitForExit();
        return 0;
    }

    static Instance instance() {
        return requireNonNull(launch, "Quarkus must be started by `manto serve`")
                .instance();
    }

    private record Launch(Instance instance, Runnable onReady) {}
}
