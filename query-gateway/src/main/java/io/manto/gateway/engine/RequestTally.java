package io.manto.gateway.engine;

import com.google.common.primitives.ImmutableLongArray;
import io.manto.core.error.ErrorCode;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * The outcomes and latencies of one kind of request. Any thread may record. A success costs two additions, whereas a
 * Micrometer timer also reads the clock to turn its windows and keeps a maximum.
 */
public final class RequestTally {
    /** The upper bounds of the latency buckets, in microseconds. One more bucket has no bound. */
    public static final ImmutableLongArray BOUNDS_MICROS = ImmutableLongArray.of(
            10,
            25,
            50,
            100,
            250,
            500,
            1_000,
            2_500,
            5_000,
            10_000,
            25_000,
            50_000,
            100_000,
            250_000,
            500_000,
            1_000_000,
            2_500_000,
            5_000_000,
            10_000_000);

    private static final long[] BOUNDS_NANOS =
            BOUNDS_MICROS.stream().map(micros -> micros * 1000).toArray();

    private final LongAdder[] buckets = adders(BOUNDS_NANOS.length + 1);
    private final LongAdder[] failures = adders(ErrorCode.values().length);
    private final LongAdder nanos = new LongAdder();

    void succeeded(long elapsedNanos) {
        int bucket = 0;
        while (bucket < BOUNDS_NANOS.length && elapsedNanos > BOUNDS_NANOS[bucket]) {
            bucket++;
        }
        buckets[bucket].increment();
        nanos.add(elapsedNanos);
    }

    void failed(ErrorCode code) {
        failures[code.ordinal()].increment();
    }

    /** For each bucket, the successes that took no longer than its bound. The last is thus the number of successes. */
    public long[] successesWithinBounds() {
        long[] counts = new long[buckets.length];
        long total = 0;
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            total += buckets[bucket].sum();
            counts[bucket] = total;
        }
        return counts;
    }

    /** The time that all the successes took. */
    public long successNanos() {
        return nanos.sum();
    }

    public long failures(ErrorCode code) {
        return failures[code.ordinal()].sum();
    }

    private static LongAdder[] adders(int count) {
        return Stream.generate(LongAdder::new).limit(count).toArray(LongAdder[]::new);
    }
}
