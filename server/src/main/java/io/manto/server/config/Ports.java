package io.manto.server.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Tries ports before anything else starts, so that a busy one costs a sentence and not a half-started server. */
public final class Ports {
    /** Below the range from which systems give outgoing connections theirs, which could take a port just tried. */
    private static final int FIRST_FREE = 20_000;

    private static final int LAST_FREE = 32_767;
    private static final int ATTEMPTS = 100;

    private Ports() {}

    /** A loopback port on which nothing listens now. */
    public static int free() {
        for (int attempt = 1; ; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_FREE, LAST_FREE + 1);
            try {
                tryToListen(InetAddress.getLoopbackAddress(), port);
                return port;
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw new UncheckedIOException("Cannot find a free port", e);
                }
            }
        }
    }

    /** Why the option's port cannot be used, if it cannot. */
    public static Optional<String> problem(String option, InetAddress address, int port) {
        try {
            tryToListen(address, port);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Cannot listen on %s:%d: %s. Free the port, or choose another with %s"
                    .formatted(address.getHostAddress(), port, e.getMessage(), option));
        }
    }

    private static void tryToListen(InetAddress address, int port) throws IOException {
        new ServerSocket(port, 1, address).close();
    }
}
