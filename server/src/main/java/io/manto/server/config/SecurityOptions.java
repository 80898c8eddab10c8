package io.manto.server.config;

import com.google.common.base.CharMatcher;
import io.manto.gateway.security.AccessPolicy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code manto serve} that decide who gets in. */
final class SecurityOptions {
    @Option(
            names = "--auth",
            paramLabel = "true|false",
            description = "Make clients log in. Default: true if there is a role or an admin password")
    private @Nullable String authenticate;

    @Option(
            names = "--admin-password-file",
            paramLabel = "FILE",
            description = "Holds the password of the first superuser, admin. There is no default")
    private @Nullable String adminPasswordFile;

    /** For MANTO_ADMIN_PASSWORD. On a command line, other users of the machine could read it. */
    @Option(names = "--admin-password", hidden = true)
    private @Nullable String adminPassword;

    @Option(
            names = "--reset-admin",
            paramLabel = "true|false",
            description = "Make admin anew with that password, even if there is a superuser. Default: false")
    private String resetAdmin = "false";

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "A PEM certificate chain for both ports")
    private @Nullable String certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in unencrypted PEM")
    private @Nullable String key;

    AccessPolicy policy(OptionValues values) {
        values.require(
                adminPassword == null || adminPasswordFile == null,
                "Give either --admin-password-file or MANTO_ADMIN_PASSWORD, not both");
        AccessPolicy policy = new AccessPolicy(
                Optional.ofNullable(authenticate).map(text -> values.flag("--auth", text)),
                Optional.ofNullable(adminPasswordFile)
                        .map(file -> CharMatcher.anyOf("\r\n")
                                .trimTrailingFrom(values.contents("--admin-password-file", file)))
                        .or(() -> Optional.ofNullable(adminPassword)),
                values.flag("--reset-admin", resetAdmin));
        values.require(
                !policy.resetAdmin() || (policy.adminPassword().isPresent() && policy.alwaysAuthenticates()),
                "--reset-admin needs authentication, and a password in --admin-password-file or MANTO_ADMIN_PASSWORD");
        return policy;
    }

    Optional<Tls> tls(OptionValues values) {
        if (certificate == null || key == null) {
            values.require(certificate == null && key == null, "--tls-cert and --tls-key must be given together");
            return Optional.empty();
        }
        Tls tls = new Tls(values.path("--tls-cert", certificate), values.path("--tls-key", key));
        tls.problem("--tls-cert", "--tls-key").ifPresent(problem -> values.require(false, problem));
        return Optional.of(tls);
    }
}
