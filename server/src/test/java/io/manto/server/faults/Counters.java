package io.manto.server.faults;

import io.manto.server.faults.Operation.Action;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Each increment of a counter has an octal digit to itself, so the sum tells exactly how often each was applied. */
final class Counters {
    static final String SCHEMA = "CREATE TABLE IF NOT EXISTS counters (id bigint PRIMARY KEY, total counter)";

    private static final int DIGIT_BITS = 3;
    private static final int INCREMENTS = Long.SIZE / DIGIT_BITS - 1;

    private final AtomicLong next = new AtomicLong();

    long count() {
        return next.get() / INCREMENTS + 1;
    }

    void increment(Caller caller) {
        long number = next.getAndIncrement();
        long counter = number / INCREMENTS;
        long digit = number % INCREMENTS;
        caller.record(
                Action.INCREMENT,
                counter,
                List.of(digit),
                () -> caller.numbers(
                        "UPDATE counters SET total = total + ? WHERE id = ?", 1L << (DIGIT_BITS * digit), counter));
    }

    void read(Caller caller) {
        long counter = count() - 1;
        caller.record(
                Action.READ_COUNTER,
                counter,
                List.of(),
                () -> caller.numbers("SELECT total FROM counters WHERE id = ?", counter).stream()
                        .flatMap(total -> increments(total).stream())
                        .toList());
    }

    /** The increments in a sum, each as often as it was applied. */
    static List<Long> increments(long total) {
        List<Long> applied = new ArrayList<>();
        for (long digit = 0, rest = total; rest != 0; digit++, rest >>>= DIGIT_BITS) {
            applied.addAll(Collections.nCopies((int) rest & ((1 << DIGIT_BITS) - 1), digit));
        }
        return applied;
    }
}
