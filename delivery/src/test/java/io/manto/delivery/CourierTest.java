package io.manto.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.DerivedWriteCodec;
import io.manto.core.command.Parcel;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.Schedulers;
import io.manto.core.schema.Schema;
import io.manto.core.service.StorageService;
import io.manto.log.Catalog;
import io.manto.log.CommandBatch;
import io.manto.log.PackingCommandLog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CourierTest {
    private static final int SHARDS = 3;
    private static final Faults LOG_DOWN = new Faults(1, 0, 0, 0);

    private Simulation simulation = new Simulation(1);
    private MemoryLogs logs = new MemoryLogs(simulation, SHARDS);
    private final Items origin = new Items();

    private record Letter(int shard, byte[] text) {}

    @ParameterizedTest
    @MethodSource("seeds")
    void deliversEveryWriteOnceAndInOrderThroughFaultsCrashesAndDoubles(int seed) {
        simulation = new Simulation(seed);
        logs = new MemoryLogs(simulation, SHARDS);
        logs.setFaults(new Faults(0.1, 0.1, 0.1, 5));
        Random random = simulation.random();
        Simulation.Host host = simulation.newHost();
        start(host);
        Courier<List<Letter>> twin = start(simulation.newHost());

        for (int i = 0; i < 200; i++) {
            origin.add(Stream.generate(() -> letter(random.nextInt(SHARDS), random.nextInt(200) == 0 ? 2_500_000 : 8))
                    .limit(random.nextInt(4))
                    .toList());
            simulation.runFor(random.nextInt(10));
            if (random.nextInt(20) == 0) {
                host.crash();
                host = simulation.newHost();
                start(host);
            }
        }
        simulation.await(twin.awaitDelivered(origin.items.size()));

        for (int shard = 0; shard < SHARDS; shard++) {
            assertThat(received(shard)).isEqualTo(sentTo(shard));
        }
    }

    @Test
    void keepsAnItemsWritesInOneCommand() {
        for (int i = 0; i < 30; i++) {
            origin.add(List.of(letter(0, 100_000), letter(0, 100_000), letter(0, 100_000), letter(0, 100_000)));
        }
        simulation.await(start(simulation).awaitDelivered(30));

        assertThat(deliveries(0))
                .hasSizeGreaterThan(1)
                .allMatch(command -> command.parcels().size() % 4 == 0);
    }

    @Test
    void stopsReadingWhileATargetIsDownAndFailsThoseWhoWait() {
        logs.shard(1).setFaults(LOG_DOWN);
        Letter letter = letter(1, 100_000);
        for (int i = 0; i < 1000; i++) {
            origin.add(List.of(letter));
        }
        Courier<List<Letter>> courier = start(simulation);

        assertThatThrownBy(() -> simulation.await(courier.awaitDelivered(1)))
                .hasFieldOrPropertyWithValue("code", ErrorCode.READ_TIMEOUT);
        assertThat(origin.highestRead).isLessThan(50);
        assertThat(origin.settled).isZero();
        assertThat(courier.lag()).isEqualTo(1000);
    }

    @Test
    void settlesAFewTimesASecondHoweverBusyItIs() {
        Courier<List<Letter>> courier = start(simulation);
        for (int i = 0; i < 1000; i++) {
            origin.add(List.of(letter(0, 8)));
            simulation.runFor(1);
        }
        simulation.runUntil(() -> origin.settled == 1000);

        assertThat(origin.settlements).isLessThan(15);
        assertThat(courier.awaitDelivered(1000)).isCompleted();
    }

    @Test
    void sendsThoseWhoWaitElsewhereWhenItIsClosed() {
        Courier<List<Letter>> courier = start(simulation);
        CompletableFuture<?> waiting = courier.awaitDelivered(1);
        courier.close();
        origin.add(List.of(letter(0, 8)));

        assertThatThrownBy(() -> simulation.await(waiting)).hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
        simulation.runFor(1000);
        assertThat(deliveries(0)).isEmpty();
    }

    static IntStream seeds() {
        return IntStream.range(0, 10);
    }

    private Courier<List<Letter>> start(Schedulers host) {
        Scheduler scheduler = host.create("courier");
        DeliveryContext context = new DeliveryContext(
                logs.shardMap(),
                unused(Catalog.class),
                new PackingCommandLog(logs, scheduler::nowMicros),
                unused(StorageService.class),
                host,
                new SimpleMeterRegistry());
        Mapper<List<Letter>> mapper = (schema, letters, writes) ->
                letters.forEach(letter -> writes.send(letter.shard(), new DerivedWrite.DeleteRow(1, letter.text())));
        return Courier.start("letters", origin, mapper, context, scheduler);
    }

    private static <T> T unused(Class<T> type) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> {
            throw new AssertionError("A courier has no need of " + method);
        });
    }

    private Letter letter(int shard, int length) {
        byte[] text = new byte[length];
        simulation.random().nextBytes(text);
        return new Letter(shard, text);
    }

    private List<Integer> sentTo(int shard) {
        return origin.items.stream()
                .flatMap(item -> item.value().stream())
                .filter(letter -> letter.shard() == shard)
                .map(letter -> Arrays.hashCode(letter.text()))
                .toList();
    }

    private List<Command.Deliver> deliveries(int shard) {
        return logs.shard(shard).records().stream()
                .flatMap(record -> CommandBatch.decode(record.payload()).commands().stream())
                .map(Command.Deliver.class::cast)
                .toList();
    }

    /** What a shard makes of its log: it keeps one mark, and joins fragments. */
    private List<Integer> received(int shard) {
        Comparator<Parcel> byMark = Comparator.comparingLong(Parcel::sequence).thenComparingInt(Parcel::ordinal);
        List<Integer> texts = new ArrayList<>();
        ByteWriter pieces = new ByteWriter();
        Parcel mark = null;
        for (Parcel parcel : deliveries(shard).stream()
                .flatMap(command -> command.parcels().stream())
                .toList()) {
            if (mark != null && byMark.compare(parcel, mark) <= 0) {
                continue;
            }
            mark = parcel;
            DerivedWrite write = parcel.write();
            if (write instanceof DerivedWrite.Fragment fragment) {
                pieces.writeRaw(fragment.bytes());
                if (!fragment.last()) {
                    continue;
                }
                write = DerivedWriteCodec.read(new ByteReader(pieces.toArray()));
                pieces.truncate(0);
            }
            texts.add(Arrays.hashCode(((DerivedWrite.DeleteRow) write).rowKey()));
        }
        return texts;
    }

    private static final class Items implements Origin<List<Letter>> {
        final List<Item<List<Letter>>> items = new ArrayList<>();
        long settled;
        long highestRead;
        int settlements;
        private CompletableFuture<?> arrival = new CompletableFuture<>();

        void add(List<Letter> letters) {
            items.add(new Item<>(items.size() + 1, Schema.EMPTY, letters));
            CompletableFuture<?> arrived = arrival;
            arrival = new CompletableFuture<>();
            arrived.complete(null);
        }

        @Override
        public CompletableFuture<Page<List<Letter>>> read(long sequence, int maxBytes) {
            if (sequence >= items.size()) {
                return arrival.thenCompose(unused -> read(sequence, maxBytes));
            }
            int from = (int) Math.max(sequence, settled);
            int end = Math.min(items.size(), from + 3);
            highestRead = Math.max(highestRead, end);
            return CompletableFuture.completedFuture(
                    new Page<>(settled, List.copyOf(items.subList(from, end)), end, items.size()));
        }

        @Override
        public CompletableFuture<?> settle(long sequence) {
            settlements++;
            settled = Math.max(settled, sequence);
            return Futures.done();
        }
    }
}
