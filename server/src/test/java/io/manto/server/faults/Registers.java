package io.manto.server.faults;

import io.manto.api.v1.Row;
import io.manto.server.faults.Operation.Action;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few values that clients compete to replace with conditional writes. */
final class Registers {
    static final int COUNT = 4;
    static final List<String> SCHEMA = Stream.concat(
                    Stream.of("CREATE TABLE IF NOT EXISTS registers (id bigint PRIMARY KEY, value bigint)"),
                    IntStream.range(0, COUNT)
                            .mapToObj(id -> "INSERT INTO registers (id, value) VALUES (%d, %d) IF NOT EXISTS"
                                    .formatted(id, RegisterChecker.FIRST_VALUE)))
            .toList();

    private static final String SWAP = "UPDATE registers SET value = ? WHERE id = ? IF value = ?";
    /** What a register that has lost its row reads as. No swap writes it. */
    private static final long MISSING = -1;

    private final AtomicLong lastWritten = new AtomicLong(RegisterChecker.FIRST_VALUE);
    private final AtomicLongArray lastSeen = new AtomicLongArray(COUNT);

    void swap(Caller caller, RandomGenerator random) {
        int id = random.nextInt(COUNT);
        long expected = lastSeen.get(id);
        long value = lastWritten.incrementAndGet();
        Operation swap = caller.record(Action.SWAP, id, List.of(expected, value), () -> {
            Row answer = caller.execute(SWAP, value, id, expected).get(0);
            if (answer.getValues(0).getBoolean()) {
                return List.of();
            }
            return List.of(answer.getValuesCount() > 1 ? answer.getValues(1).getInteger() : MISSING);
        });
        if (swap.ok()) {
            lastSeen.set(id, swap.result().isEmpty() ? value : swap.result().get(0));
        }
    }

    Operation read(Caller caller, int id) {
        return caller.record(Action.READ_REGISTER, id, List.of(), () -> {
            List<Long> values = caller.numbers("SELECT value FROM registers WHERE id = ?", id);
            return values.isEmpty() ? List.of(MISSING) : values;
        });
    }
}
