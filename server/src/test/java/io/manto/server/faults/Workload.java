package io.manto.server.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The load: on every gateway, a thread for each action, so that an action that is stuck holds up no other. */
final class Workload implements AutoCloseable {
    /** Leaves the processes that restart enough of two cores. */
    private static final Duration PAUSE = Duration.ofMillis(150);

    private static final Duration SCHEMA_PAUSE = Duration.ofMillis(500);

    final Rows rows = new Rows();
    final Counters counters = new Counters();
    final Registers registers = new Registers();
    final SchemaChanges schemaChanges = new SchemaChanges(rows);

    private final SplittableRandom seeds;
    private final List<CompletableFuture<?>> clients = new ArrayList<>();
    private volatile boolean stopping;

    Workload(long seed) {
        seeds = new SplittableRandom(seed);
    }

    void start(List<Caller> callers) {
        List<String> schema = new ArrayList<>(List.of("CREATE KEYSPACE IF NOT EXISTS " + Caller.KEYSPACE
                + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}"));
        schema.addAll(Rows.SCHEMA);
        schema.add(Counters.SCHEMA);
        schema.addAll(Registers.SCHEMA);
        schema.forEach(statement -> Patience.retry(() -> callers.get(0).execute(statement)));

        callers.forEach(this::startClients);
        repeat(SCHEMA_PAUSE, random -> schemaChanges.advance(callers.get(random.nextInt(callers.size())), random));
    }

    private void startClients(Caller caller) {
        repeat(PAUSE, random -> rows.insert(caller, random));
        repeat(PAUSE, random -> rows.insertPair(caller));
        repeat(PAUSE, random -> rows.remove(caller, random));
        repeat(PAUSE, random -> rows.readTable(caller, random));
        Rows.DERIVED_READS.forEach(
                (action, query) -> repeat(PAUSE, random -> rows.read(caller, action, query, random)));
        repeat(PAUSE, random -> counters.increment(caller));
        repeat(PAUSE, random -> counters.read(caller));
        repeat(PAUSE, random -> registers.swap(caller, random));
        repeat(PAUSE, random -> registers.swap(caller, random));
        repeat(PAUSE, random -> registers.read(caller, random.nextInt(Registers.COUNT)));
    }

    private void repeat(Duration meanPause, Consumer<RandomGenerator> action) {
        RandomGenerator random = seeds.split();
        Runnable loop = () -> {
            while (!stopping) {
                action.accept(random);
                Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(random.nextLong(2 * meanPause.toNanos())));
            }
        };
        clients.add(CompletableFuture.runAsync(loop, task -> new Thread(task, "client").start()));
    }

    /** Waits for the last answers, and throws whatever has ended a client early. */
    @Override
    public void close() {
        stopping = true;
        clients.forEach(CompletableFuture::join);
    }
}
