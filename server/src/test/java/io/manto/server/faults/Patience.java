package io.manto.server.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Waits for what must come about, for long enough that a busy machine is never the reason to give up. */
final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(4);
    private static final Duration POLL = Duration.ofMillis(200);

    private Patience() {}

    /** A request that fails as a fault would make it fail is one more obstacle. */
    static void awaitNone(String goal, Supplier<Collection<?>> obstacles) {
        Instant deadline = Instant.now().plus(LIMIT);
        for (Collection<?> left = ask(obstacles); !left.isEmpty(); left = ask(obstacles)) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("Gave up waiting for " + goal + ": " + left);
            }
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
    }

    /** For requests that are safe to repeat. */
    static <T> T retry(Supplier<T> requests) {
        AtomicReference<T> answer = new AtomicReference<>();
        awaitNone("an answer", () -> {
            answer.set(requests.get());
            return List.of();
        });
        return answer.get();
    }

    private static Collection<?> ask(Supplier<Collection<?>> obstacles) {
        try {
            return obstacles.get();
        } catch (Caller.Failure e) {
            if (History.isExcused(e.getMessage())) {
                return List.of(e.getMessage());
            }
            throw e;
        }
    }
}
