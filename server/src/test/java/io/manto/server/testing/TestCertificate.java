package io.manto.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new self-signed certificate for loopback, and a context for clients that trusts it. */
public record TestCertificate(Path chain, Path key, SSLContext trust) {
    private static final String PASSWORD = "unimportant";

    public static TestCertificate create(Path directory)
            throws IOException, InterruptedException, GeneralSecurityException {
        return create(directory, "localhost");
    }

    public static TestCertificate create(Path directory, String dnsName)
            throws IOException, InterruptedException, GeneralSecurityException {
        Files.createDirectories(directory);
        Path file = directory.resolve("server.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(("-genkeypair -alias server -keyalg EC -dname CN=%1$s -ext san=ip:127.0.0.1,dns:%1$s")
                .formatted(dnsName)
                .split(" ")));
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();

        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(store);
        SSLContext trust = SSLContext.getInstance("TLS");
        trust.init(null, trusted.getTrustManagers(), null);
        return new TestCertificate(
                writePem(
                        directory.resolve("server.crt"),
                        "CERTIFICATE",
                        store.getCertificate("server").getEncoded()),
                writePem(
                        directory.resolve("server.key"),
                        "PRIVATE KEY",
                        store.getKey("server", PASSWORD.toCharArray()).getEncoded()),
                trust);
    }

    private static Path writePem(Path file, String label, byte[] content) throws IOException {
        return Files.writeString(
                file,
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(label, Base64.getMimeEncoder().encodeToString(content)));
    }
}
