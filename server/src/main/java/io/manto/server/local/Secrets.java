package io.manto.server.local;

import java.nio.file.Path;
import java.util.List;

/** A directory of passwords and certificates, laid out as the Helm chart mounts its Secrets in a pod. */
public record Secrets(Path directory) {
    Path adminPassword() {
        return directory.resolve("admin/password");
    }

    /** What the gateways show to clients. */
    Identity gateway() {
        return new Identity(directory.resolve("tls"));
    }

    /** What the services show to each other. */
    Identity member() {
        return new Identity(directory.resolve("cluster-tls"));
    }

    List<Path> files() {
        return List.of(
                adminPassword(),
                gateway().certificate(),
                gateway().key(),
                gateway().authority(),
                member().certificate(),
                member().key(),
                member().authority());
    }

    record Identity(Path directory) {
        Path certificate() {
            return directory.resolve("tls.crt");
        }

        Path key() {
            return directory.resolve("tls.key");
        }

        Path authority() {
            return directory.resolve("ca.crt");
        }
    }
}
