package io.manto.server.simulation;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Schema;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import io.manto.core.service.StorageService;
import io.manto.gateway.engine.Engine;
import io.manto.log.Catalog;
import io.manto.log.CommandLog;
import io.manto.log.LogCatalog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLog;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import io.manto.server.simulation.Member.Part;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.node.StorageNode;
import io.manto.storage.node.StorageSettings;
import io.manto.storage.store.Store;
import io.manto.storage.store.StoreOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The simulated system, and the faults that strike it. */
final class Cluster implements AutoCloseable {
    enum Shape {
        /** One process, which is its log's only writer. */
        EMBEDDED(List.of(EnumSet.allOf(Part.class))),
        /** Two processes of each part. Both storage nodes have every shard, and both services carry every stream. */
        DOUBLED(Stream.of(Part.values())
                .flatMap(part -> Stream.of(Set.of(part), Set.of(part)))
                .toList());

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<Set<Part>> processes;

        Shape(List<Set<Part>> processes) {
            this.processes = processes;
        }
    }

    private static final int[] BUFFER_BYTES = {16 << 10, 128 << 10, 4 << 20};
    private static final int MOST_OUTAGE_MILLIS = 1000;
    private static final int MOST_SKEW_MILLIS = 2000;

    private final Simulation simulation;
    private final Random random;
    private final Shape shape;
    private final Member.World world;
    private final Scheduler scheduler;
    private final Catalog catalog;
    private final Client client;
    private final int buildStepRows;
    private final List<Seat> seats = new ArrayList<>();
    private Faults faults = Faults.NONE;

    /** A process's place, which outlives it. */
    private final class Seat {
        final Set<Part> parts;
        Path directory;
        StorageSettings settings;
        Member member;
        CompletableFuture<?> started;

        Seat(Set<Part> parts, Path directory) {
            this.parts = parts;
            this.directory = directory;
            started = start();
        }

        CompletableFuture<?> start() {
            member = new Member(world, parts);
            int bufferBytes = BUFFER_BYTES[random.nextInt(BUFFER_BYTES.length)];
            settings = new StorageSettings(directory, bufferBytes, false, shape == Shape.EMBEDDED, buildStepRows);
            return member.start(settings);
        }

        void restart() {
            if (shape == Shape.DOUBLED && random.nextInt(4) == 0) {
                // It has lost its disk, and replays the whole log.
                directory = directory.resolveSibling(directory.getFileName() + "'");
            }
            started = member.crash().thenCompose(unused -> outage()).thenCompose(unused -> start());
        }

        boolean isUp() {
            return started.isDone() && started.thenApply(unused -> true).join();
        }
    }

    Cluster(Simulation simulation, Shape shape, Path directory, UnaryOperator<CommandLog> tampering) {
        this.simulation = simulation;
        this.shape = shape;
        random = simulation.random();
        scheduler = simulation.create("faults");
        MemoryLogs logs = new MemoryLogs(simulation, 1 + random.nextInt(3) + random.nextInt(2));
        logs.setSoleWriter(shape == Shape.EMBEDDED);
        world = new Member.World(
                simulation,
                logs,
                new Network<>(StorageService.class, simulation),
                new Network<>(DerivedService.class, simulation),
                new Network<>(DerivedService.class, simulation),
                new Network<>(DeliveryService.class, simulation),
                tampering);
        catalog = LogCatalog.follow(logs.schema(), simulation.create("observer"));
        client = new Client(simulation, this::anyGateway);
        buildStepRows = 1 + random.nextInt(6);
        shape.processes.forEach(parts -> seats.add(new Seat(parts, directory.resolve("node-" + seats.size()))));
        heal();
    }

    Client client() {
        return client;
    }

    Random random() {
        return random;
    }

    MemoryLogs logs() {
        return world.logs();
    }

    Schema schema() {
        return simulation.await(catalog.refresh());
    }

    Schema schemaAt(long version) {
        return simulation.await(catalog.at(version));
    }

    void onEachReplica(Runnable action) {
        world.storage().onEach(action);
    }

    /** From now on appends fail, come late, and land although they have failed. */
    void startFaults() {
        faults = Faults.FREQUENT;
        logs().setFaults(faults);
    }

    void strike() {
        Seat seat = seats.get(random.nextInt(seats.size()));
        if (!seat.isUp()) {
            return;
        }
        switch (random.nextInt(8)) {
            case 0 -> seat.member.host.pause(random.nextInt(MOST_OUTAGE_MILLIS));
            case 1 -> seat.member.host.skewClock(random.nextInt(2 * MOST_SKEW_MILLIS) - MOST_SKEW_MILLIS);
            case 2 -> interruptLog(logs().shard(random.nextInt(logs().shardMap().count())));
            case 3 -> withdrawStreams(seat.member);
            default -> seat.restart();
        }
    }

    /** Ends the faults, and returns once every process is up. */
    void heal() {
        faults = Faults.NONE;
        logs().setFaults(faults);
        simulation.runUntil(() -> seats.stream().allMatch(Seat::isUp));
    }

    /** Edits a shard's files behind the back of the first storage node. */
    void damage(int shard, Consumer<Store> edit) {
        Seat seat = seats.get(0);
        StorageNode node = seat.member.storage();
        simulation.await(node.close(shard));
        StoreOptions options = new StoreOptions(BUFFER_BYTES[0], false, new ShardKeyShape(), Runnable::run);
        try (Store store = Store.open(seat.settings.shardDirectory(shard), options)) {
            edit.accept(store);
            store.checkpoint(store.durableCheckpoint().orElseThrow());
            store.flush();
        }
        simulation.await(node.open(shard));
    }

    @Override
    public void close() {
        heal();
        seats.forEach(seat -> simulation.await(seat.member.crash()));
    }

    private void interruptLog(MemoryLog log) {
        log.setFaults(new Faults(0.8, 0.1, 0.1, faults.delayMillis()));
        outage().thenRun(() -> log.setFaults(faults));
    }

    private void withdrawStreams(Member member) {
        Set<Integer> shards = ContiguousSet.closedOpen(0, logs().shardMap().count());
        member.serve(ImmutableSet.copyOf(Sets.filter(shards, shard -> random.nextBoolean())));
        outage().thenRun(() -> member.serve(shards));
    }

    private CompletableFuture<?> outage() {
        CompletableFuture<?> over = new CompletableFuture<>();
        scheduler.schedule(random.nextInt(random.nextBoolean() ? 20 : MOST_OUTAGE_MILLIS), () -> over.complete(null));
        return over;
    }

    private Engine anyGateway() {
        List<Engine> gateways =
                seats.stream().flatMap(seat -> seat.member.gateway().stream()).toList();
        if (gateways.isEmpty()) {
            throw ErrorCode.UNAVAILABLE.exception("No gateway is up");
        }
        return gateways.get(random.nextInt(gateways.size()));
    }
}
