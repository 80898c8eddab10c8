package io.manto.ingest.source;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** How a source's thread waits: never for good, and only until it is interrupted. */
final class Blocking {
    static final int PATIENCE_SECONDS = 60;

    private Blocking() {}

    static void pause(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** For closing Kafka's clients, which log an error if an interrupted thread does it. */
    static void uninterrupted(Runnable action) {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static <T extends @Nullable Object> T await(Future<T> future) {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : MantoException.from(e);
        } catch (TimeoutException e) {
            throw new MantoException(ErrorCode.UNAVAILABLE, "No answer in " + PATIENCE_SECONDS + " seconds", e);
        }
    }
}
