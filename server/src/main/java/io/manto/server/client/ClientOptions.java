package io.manto.server.client;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The picocli mixin of every command that talks to a running server. */
public final class ClientOptions {
    public static final String LOCAL = "http://127.0.0.1:8080";
    private static final Pattern URL =
            Pattern.compile("(https?://(?:[a-zA-Z0-9.-]+|\\[[0-9a-fA-F:.]+])(?::[0-9]{1,5})?)/?");

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:MANTO_URL:-" + LOCAL + "}",
            description = "The server's HTTP port. Default: MANTO_URL, or " + LOCAL)
    private String url = LOCAL;

    @Option(
            names = "--user",
            paramLabel = "ROLE",
            defaultValue = "${env:MANTO_USER}",
            description = "The role to log in as. Default: MANTO_USER, or no login")
    private @Nullable String user;

    /** There is no --password: other users of the machine can read a command line. */
    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "Holds the role's password. Default: MANTO_PASSWORD, or a prompt")
    private @Nullable Path passwordFile;

    @Option(
            names = "--ca-cert",
            paramLabel = "FILE",
            defaultValue = "${env:MANTO_CA_CERT}",
            description = "PEM certificates to trust for https. Default: MANTO_CA_CERT, or Java's own")
    private @Nullable Path authorities;

    /** Reads the files, and asks for the password if need be. The server is not called yet. */
    public Client connect() {
        URI server = server();
        if (authorities != null && !server.getScheme().equals("https")) {
            throw INVALID.exception("--ca-cert needs a --url that begins with https://");
        }
        if (passwordFile != null && user == null) {
            throw INVALID.exception("--password-file needs --user");
        }
        return new Client(
                server, user == null ? null : authorization(user), authorities == null ? null : trust(authorities));
    }

    /** The message leaves the URL out, since a wrong one may hold a password. */
    private URI server() {
        Matcher origin = URL.matcher(url);
        try {
            URI server = origin.matches() ? URI.create(origin.group(1)) : null;
            if (server != null && server.getHost() != null && server.getPort() <= Character.MAX_VALUE) {
                return server;
            }
        } catch (IllegalArgumentException malformed) {
            // Reported below.
        }
        throw INVALID.exception("--url must be a scheme, a host and a port, as in %s", LOCAL);
    }

    private String authorization(String role) {
        return "Basic " + Base64.getEncoder().encodeToString((role + ":" + password(role)).getBytes(UTF_8));
    }

    private String password(String role) {
        if (passwordFile != null) {
            try {
                return CharMatcher.anyOf("\r\n").trimTrailingFrom(Files.readString(passwordFile));
            } catch (IOException e) {
                throw INVALID.exception("--password-file %s is not a readable UTF-8 file", passwordFile);
            }
        }
        String variable = System.getenv("MANTO_PASSWORD");
        return variable == null ? PasswordPrompt.ask(role) : variable;
    }

    private static TrustManager[] trust(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry(Integer.toString(trusted.size()), certificate);
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(trusted);
            return managers.getTrustManagers();
        } catch (IOException | GeneralSecurityException e) {
            throw INVALID.exception("--ca-cert %s is not a readable file of PEM certificates", pem);
        }
    }
}
