package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.UNAUTHENTICATED;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Role;
import io.manto.gateway.engine.Caller;
import io.manto.gateway.engine.Logins;
import io.manto.log.Catalog;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Checks passwords against the roles in the schema, and remembers those that were right, since HTTP repeats them. */
final class PasswordLogins implements Logins {
    private static final int REMEMBERED = 10_000;

    private final Catalog catalog;
    private final Passwords passwords;
    private final HashFunction fingerprints;
    /** A fingerprint covers the stored hash, so a change of password makes the old one miss. */
    private final Map<HashCode, CompletableFuture<Boolean>> checks = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(REMEMBERED)
            .<HashCode, CompletableFuture<Boolean>>build()
            .asMap();

    PasswordLogins(Catalog catalog, Passwords passwords) {
        this.catalog = catalog;
        this.passwords = passwords;
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        fingerprints = Hashing.hmacSha256(key);
    }

    @Override
    public boolean required() {
        return true;
    }

    /** An unknown role takes as long, and gets the same answer, as a wrong password. */
    @Override
    public CompletableFuture<Caller> logIn(String name, String password) {
        Role role = catalog.current().findRole(name);
        String hash = role == null || role.passwordHash() == null ? Passwords.UNMATCHABLE : role.passwordHash();
        HashCode fingerprint = fingerprints.hashUnencodedChars(hash + name.length() + ':' + name + password);
        return Futures.attempt(() -> checks.computeIfAbsent(fingerprint, unused -> passwords.matches(hash, password)))
                .thenApply(matches -> {
                    if (role == null || !matches) {
                        checks.keySet().remove(fingerprint);
                        throw UNAUTHENTICATED.exception("Provided username and/or password are incorrect");
                    }
                    if (!role.login()) {
                        throw UNAUTHENTICATED.exception("%s is not permitted to log in", name);
                    }
                    return new Caller(null, role.id());
                });
    }
}
