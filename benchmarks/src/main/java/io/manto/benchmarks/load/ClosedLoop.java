package io.manto.benchmarks.load;

import io.manto.benchmarks.client.Connection;
import io.manto.benchmarks.workload.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** One connection's share of a workload. It gives each operation's latency in nanoseconds, or throws at a wrong answer. */
final class ClosedLoop implements Callable<LongStream> {
    private final Connection connection;
    private final Workload workload;
    private final AtomicLong nextOperation;
    private final Duration timedFor;
    private final int[] statements;
    private final long[] operations;
    private final long[] sentAt;

    ClosedLoop(Connection connection, Workload workload, AtomicLong nextOperation, int slots, Duration timedFor)
            throws IOException {
        this.connection = connection;
        this.workload = workload;
        this.nextOperation = nextOperation;
        this.timedFor = timedFor;
        operations = new long[slots];
        sentAt = new long[slots];
        statements = new int[workload.statements().size()];
        for (int i = 0; i < statements.length; i++) {
            statements[i] = connection.prepare(workload.statements().get(i));
        }
    }

    @Override
    public LongStream call() throws IOException {
        try (connection) {
            long deadline = System.nanoTime() + timedFor.toNanos();
            LongStream.Builder latencies = LongStream.builder();
            int pending = 0;
            while (pending < operations.length && sendNext(pending, deadline)) {
                pending++;
            }
            while (pending > 0) {
                Connection.Reply reply = connection.receive();
                latencies.add(System.nanoTime() - sentAt[reply.slot()]);
                check(operations[reply.slot()], reply.firstColumn());
                pending -= sendNext(reply.slot(), deadline) ? 0 : 1;
            }
            return latencies.build();
        }
    }

    private boolean sendNext(int slot, long deadline) throws IOException {
        long operation = nextOperation.getAndIncrement();
        operations[slot] = operation;
        sentAt[slot] = System.nanoTime();
        boolean more = workload.operations() == Workload.TIMED
                ? sentAt[slot] - deadline < 0
                : operation < workload.operations();
        if (more) {
            connection.send(
                    slot,
                    statements[(int) (operation % statements.length)],
                    workload.values().apply(operation));
        }
        return more;
    }

    private void check(long operation, long[] answer) throws IOException {
        if (!workload.check().holds(operation, answer)) {
            throw new IOException("Wrong answer in %s with %s: %s"
                    .formatted(
                            workload.name(),
                            Arrays.toString(workload.values().apply(operation)),
                            Arrays.toString(answer)));
        }
    }
}
