package io.manto.gateway.security;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.manto.core.error.ErrorCode;
import java.security.SecureRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/**
 * Hashes passwords with bcrypt, in the form that Cassandra stores. That is slow by design, so it gets a fraction of the
 * cores and a short queue: a flood of logins then slows no query.
 */
final class Passwords {
    /** A hash of the usual cost that no known password has. */
    static final String UNMATCHABLE = "$2a$10$" + ".".repeat(53);

    private static final int COST = 10;
    private static final int SALT_BYTES = 16;
    /** bcrypt ignores the rest. */
    private static final int PASSWORD_BYTES = 72;

    private static final int WAITING = 64;
    private static final Pattern HASH = Pattern.compile("\\$2[aby]\\$(0[4-9]|1[0-4])\\$[./A-Za-z0-9]{53}");

    private final SecureRandom random = new SecureRandom();
    private final ThreadPoolExecutor hashers;

    Passwords() {
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 4);
        hashers = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(WAITING),
                new ThreadFactoryBuilder()
                        .setNameFormat("manto-passwords-%d")
                        .setDaemon(true)
                        .build(),
                (task, executor) -> {
                    throw ErrorCode.OVERLOADED.exception("Too many passwords are waiting to be checked");
                });
        hashers.allowCoreThreadTimeOut(true);
    }

    static String checkHash(String hash) {
        if (!HASH.matcher(hash).matches()) {
            throw INVALID.exception("Invalid hashed password value. Please use bcrypt, with a cost from 4 to 14");
        }
        return hash;
    }

    CompletableFuture<String> hash(String password) {
        if (!isUsable(password)) {
            throw INVALID.exception("A password has 1 to %d bytes, none of them zero", PASSWORD_BYTES);
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    byte[] salt = new byte[SALT_BYTES];
                    random.nextBytes(salt);
                    return OpenBSDBCrypt.generate("2a", password.getBytes(UTF_8), salt, COST);
                },
                hashers);
    }

    CompletableFuture<Boolean> matches(String hash, String password) {
        return isUsable(password)
                ? CompletableFuture.supplyAsync(
                        () -> OpenBSDBCrypt.checkPassword(hash, password.getBytes(UTF_8)), hashers)
                : CompletableFuture.completedFuture(false);
    }

    private static boolean isUsable(String password) {
        return !password.isEmpty() && password.getBytes(UTF_8).length <= PASSWORD_BYTES && password.indexOf('\0') < 0;
    }
}
