package io.manto.server.simulation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;

/** Each increment of a counter is a bit of its own, so the total shows exactly which have counted, and that none has twice. */
final class Counters implements Workload {
    private static final int BITS = 20;

    private final Client client;
    private final BitSet acknowledged = new BitSet();
    private int increments;

    Counters(Cluster cluster) {
        client = cluster.client();
    }

    @Override
    public void create() {
        client.run("CREATE TABLE counters (id int PRIMARY KEY, n counter)");
    }

    @Override
    public CompletableFuture<?> step() {
        int increment = increments++;
        return client.attempt(
                        "UPDATE counters SET n = n + %d WHERE id = %d".formatted(amount(increment), increment / BITS))
                .thenAccept(answer -> acknowledged.set(increment, answer.isPresent()));
    }

    @Override
    public void verify() {
        long[] rest = new long[increments / BITS + 1];
        client.run("SELECT id, n FROM counters").forEach(row -> rest[(int) row.number("id")] = row.number("n"));
        for (int increment = 0; increment < increments; increment++) {
            boolean counted = (rest[increment / BITS] & amount(increment)) != 0;
            Invariant.COUNTERS_ARE_EXACT.require(
                    counted || !acknowledged.get(increment), "Increment %d is lost or doubled", increment);
            rest[increment / BITS] &= ~amount(increment);
        }
        Invariant.COUNTERS_ARE_EXACT.require(
                Arrays.stream(rest).allMatch(left -> left == 0), "Counted besides: %s", Arrays.toString(rest));
    }

    /** The bits between stay clear unless an increment counts twice. */
    private static long amount(int increment) {
        return 1L << (3 * (increment % BITS));
    }
}
