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
    private static final Duration SCHEMA_PAUSE = Duration.ofMillis(500);

    final Rows rows = new Rows();
    final Counters counters = new Counters();
    final Registers registers = new Registers();
    final SchemaChanges schemaChanges = new SchemaChanges(rows);

    private final SplittableRandom seeds;
    private final Duration pause;
    private final List<CompletableFuture<?>> clients = new ArrayList<>();
    private volatile boolean stopping;

    /** Each client rests for {@code pause} on average, which must leave the processes that restart enough of the cores. */
    Workload(long seed, Duration pause) {
        this.pause = pause;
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
        repeat(pause, random -> rows.insert(caller, random));
        repeat(pause, random -> rows.insertPair(caller));
        repeat(pause, random -> rows.remove(caller, random));
        repeat(pause, random -> rows.readTable(caller, random));
        Rows.DERIVED_READS.forEach(
                (action, query) -> repeat(pause, random -> rows.read(caller, action, query, random)));
        repeat(pause, random -> counters.increment(caller));
        repeat(pause, random -> counters.read(caller));
        repeat(pause, random -> registers.swap(caller, random));
        repeat(pause, random -> registers.swap(caller, random));
        repeat(pause, random -> registers.read(caller, random.nextInt(Registers.COUNT)));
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
