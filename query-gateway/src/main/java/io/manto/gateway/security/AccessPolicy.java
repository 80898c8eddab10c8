package io.manto.gateway.security;

import java.util.Optional;

/**
 * How a gateway lets clients in.
 *
 * @param authenticate if empty, it does whenever the database has a role or there is a password here
 * @param adminPassword for the role {@code admin}, which is made if no superuser can log in
 * @param resetAdmin make {@code admin} a superuser with that password in any case
 */
public record AccessPolicy(Optional<Boolean> authenticate, Optional<String> adminPassword, boolean resetAdmin) {
    /** Authentication is on only if the database has roles. */
    public static final AccessPolicy DEFAULT = new AccessPolicy(Optional.empty(), Optional.empty(), false);

    /** Whether it authenticates whatever the database holds. */
    public boolean alwaysAuthenticates() {
        return authenticate.orElse(adminPassword.isPresent());
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return "AccessPolicy[authenticate=" + authenticate + "]";
    }
}
