package io.manto.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    private static final KeyShape GROUPS = (key, length) -> Integer.BYTES;
    private static final byte[] VALUE = new byte[100];

    @TempDir
    Path directory;

    private long offset;

    @Test
    void readersSeeWholeCommandsWhileTheWriterFlushesAndMerges() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        AtomicBoolean done = new AtomicBoolean();
        try (Store store = Store.open(directory, new StoreOptions(40_000, false, GROUPS, threads))) {
            Runnable reader = () -> {
                while (!done.get()) {
                    try (Snapshot snapshot = store.snapshot()) {
                        assertThat(count(snapshot.startingWith(Bytes.EMPTY))).isIn(0, 200);
                    }
                }
            };
            List<Future<?>> readers = List.of(threads.submit(reader), threads.submit(reader));
            for (int round = 0; round < 400; round++) {
                for (int i = 0; i < 200; i++) {
                    store.delete(key(i, round - 1));
                    store.insert(key(i, round), VALUE);
                }
                checkpoint(store);
            }
            done.set(true);
            for (Future<?> result : readers) {
                result.get();
            }
        } finally {
            done.set(true);
            threads.shutdown();
        }
    }

    @Test
    void aHugeCommandSpillsUnseenAndIsLostWholeInACrash() {
        try (Store store = open(8000)) {
            fill(store, 1, 100);
            store.flush();
            for (int i = 0; i < 5000; i++) {
                store.put(key(2, i), VALUE);
            }
            assertThat(store.diskBytes()).isGreaterThan(450_000);
            assertThat(count(store)).isEqualTo(100);
        }
        try (Store store = open(8000)) {
            assertThat(count(store)).isEqualTo(100);
            assertThat(bytesInRunFiles()).isEqualTo(store.diskBytes());
        }
    }

    @Test
    void insertsAndTheirDeletesLeaveNoTrail() {
        try (Store store = open(64 << 20)) {
            store.insert(key(1, 0), Bytes.EMPTY);
            for (int flip = 1; flip <= 100_000; flip++) {
                store.delete(key(1, flip - 1));
                store.insert(key(1, flip), Bytes.EMPTY);
            }
            checkpoint(store);
            assertThat(estimate(store, 1).entries()).isLessThan(20);
            store.flush();
            assertThat(estimate(store, 1).entries()).isEqualTo(1);
        }
    }

    @Test
    void spaceComesBackAfterDeletesWithoutFurtherWrites() {
        try (Store store = open(1 << 20)) {
            byte[] huge = new byte[20 << 20];
            new Random(1).nextBytes(huge);
            store.insert(key(0, 0), huge);
            fill(store, 1, 5000);
            assertThat(Arrays.equals(store.get(key(0, 0)), huge)).isTrue();
            store.delete(key(0, 0));
            checkpoint(store);
            store.idle();
            assertThat(bytesInRunFiles()).isLessThan(700_000);
            assertThat(count(store)).isEqualTo(5000);
        }
    }

    @Test
    void abandonedRangesGoOnlyOnceThatIsDurable() {
        try (Store store = open(20_000)) {
            fill(store, 1, 2000);
            fill(store, 2, 100);
            store.retain(
                    new Retention(List.of(new Retention.Range(group(1), group(2))), Retention.EVERYTHING.expiry()));
            for (int i = 0; i < 4000; i++) {
                store.put(key(2, i % 100), VALUE);
            }
            assertThat(estimate(store, 1).entries()).isGreaterThan(1900);
            checkpoint(store);
            store.idle();
            assertThat(count(store)).isEqualTo(100);
            assertThat(bytesInRunFiles()).isLessThan(100_000);
        }
    }

    @Test
    void anExpiredEntryDoesNotUncoverAnOlderOne() {
        try (Store store = open(1 << 20)) {
            fill(store, 1, 1000);
            store.flush();
            store.retain(new Retention(List.of(), (key, keyLength, value, valueLength) -> valueLength == 1));
            store.put(key(1, 5), new byte[1]);
            checkpoint(store);
            store.flush();
            assertThat(store.runCount()).isEqualTo(2);
            assertThat(store.get(key(1, 5))).isNull();
        }
    }

    @Test
    void filtersFindEveryKeyAndPrefixOfALargeRun() {
        try (Store store = open(64 << 20)) {
            for (int i = 0; i < 400_000; i++) {
                store.insert(key(i / 2 * 3, i), Bytes.EMPTY);
            }
            checkpoint(store);
            store.flush();
            int found = 0;
            try (Snapshot snapshot = store.snapshot()) {
                for (int i = 0; i < 400_000; i++) {
                    byte[] prefix = group(i / 2 * 3);
                    boolean byPrefix = snapshot.prefixCursor(prefix, prefix, Keys.after(prefix), false)
                            .next();
                    found += byPrefix && snapshot.get(key(i / 2 * 3, i)) != null ? 1 : 0;
                }
            }
            assertThat(found).isEqualTo(400_000);
        }
    }

    @Test
    void estimatesRangesInBuffersAndRuns() {
        try (Store store = open(64 << 20)) {
            Random random = new Random(1);
            for (int i = 0; i < 30_000; i++) {
                store.put(key(i % 3, random.nextInt()), VALUE);
            }
            checkpoint(store);
            assertThat(estimate(store, 1).entries()).isCloseTo(10_000, withinPercentage(20));
            store.flush();
            assertThat(estimate(store, 1).entries()).isCloseTo(10_000, withinPercentage(2));
            assertThat(estimate(store, 1).bytes()).isCloseTo(1_080_000, withinPercentage(5));
            assertThat(estimate(store, 7).entries()).isZero();
        }
    }

    @Test
    void runsStayFewAndTheWriterNeedsNoExecutor() {
        List<Runnable> neverRun = new ArrayList<>();
        try (Store store = Store.open(directory, new StoreOptions(4000, false, GROUPS, neverRun::add))) {
            fill(store, 1, 2000);
            assertThat(store.pressure()).isEqualTo(1);
            neverRun.remove(0).run();
            assertThat(store.pressure()).isZero();
            assertThat(store.runCount()).isLessThan(8);
            assertThat(count(store)).isEqualTo(2000);
        }
    }

    @Test
    void anExportIsACheckedCopyOfItsCheckpoint(@TempDir Path elsewhere) throws IOException {
        Path copy = elsewhere.resolve("copy");
        try (Store store = open(8000)) {
            fill(store, 1, 500);
            store.flush();
            long offset = store.durableCheckpoint().orElseThrow().offset();
            try (StoreExport export = store.export()) {
                fill(store, 2, 3000);
                copy(export, copy, bytes -> bytes);
                assertThatThrownBy(() -> copy(export, copy, bytes -> new byte[bytes.length]))
                        .hasMessageContaining("is damaged");
                try (Store restored = Store.open(copy, new StoreOptions(8000, true, GROUPS, Runnable::run))) {
                    assertThat(count(restored)).isEqualTo(500);
                    assertThat(restored.durableCheckpoint().orElseThrow().offset())
                            .isEqualTo(offset);
                }
            }
            assertThat(bytesInRunFiles()).isEqualTo(store.diskBytes());
        }
    }

    private static void copy(StoreExport export, Path target, UnaryOperator<byte[]> link) {
        try (StoreImport copy = new StoreImport(target, export.manifest(), false)) {
            while (copy.missing().isPresent()) {
                StoreImport.Part part = copy.missing().get();
                copy.append(link.apply(export.read(part.run(), part.position(), 5000)));
            }
            copy.install();
        }
    }

    @Test
    void damageGivesAnErrorOrTheRightAnswer() throws IOException {
        try (Store store = open(1 << 20)) {
            fill(store, 1, 1500);
            store.flush();
        }
        Random random = new Random(1);
        int errors = 0;
        for (Path file : MoreFiles.listFiles(directory)) {
            byte[] original = Files.readAllBytes(file);
            for (int trial = 0; trial < 100; trial++) {
                byte[] damaged = trial == 0 ? Arrays.copyOf(original, original.length / 2) : original.clone();
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
                Files.write(file, damaged);
                try (Store store = open(1 << 20)) {
                    assertThat(count(store)).isEqualTo(1500);
                    for (int i = 0; i < 1500; i++) {
                        assertThat(Arrays.equals(store.get(key(1, i)), VALUE)).isTrue();
                    }
                } catch (StoreException e) {
                    assertThat(e).hasMessageContaining(file + " is damaged");
                    errors++;
                }
            }
            Files.write(file, original);
        }
        assertThat(errors).isGreaterThan(180);
        Files.delete(directory.resolve("manifest"));
        assertThatThrownBy(() -> open(1000)).hasMessageContaining("it is missing");
    }

    @Test
    void aFailedWriteStopsTheWriterAndKeepsTheLastCheckpoint() throws IOException {
        try (Store store = open(1 << 20)) {
            fill(store, 1, 10);
            store.flush();
            Files.createDirectory(directory.resolve("00000002.run"));
            fill(store, 2, 10);
            store.idle();
            assertThatThrownBy(() -> checkpoint(store))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContainingAll("Cannot write", "00000002.run", "bytes free");
            assertThat(count(store)).isEqualTo(20);
        }
        try (Store store = open(1 << 20)) {
            assertThat(count(store)).isEqualTo(10);
        }
    }

    @Test
    void aClosedSnapshotRefusesItsCursors() {
        try (Store store = open(1000)) {
            fill(store, 1, 100);
            Snapshot snapshot = store.snapshot();
            Cursor cursor = snapshot.startingWith(group(1));
            snapshot.close();
            assertThatThrownBy(cursor::next).hasMessage("The snapshot is closed");
        }
    }

    private Store open(int bufferBytes) {
        return Store.open(directory, new StoreOptions(bufferBytes, false, GROUPS, Runnable::run));
    }

    private void fill(Store store, int group, int count) {
        for (int i = 0; i < count; i++) {
            store.insert(key(group, i), VALUE);
            checkpoint(store);
        }
    }

    private void checkpoint(Store store) {
        store.checkpoint(new Checkpoint("topic", offset++, 0, Bytes.EMPTY));
    }

    private long bytesInRunFiles() {
        return Arrays.stream(directory.toFile().listFiles((parent, name) -> name.endsWith(".run")))
                .mapToLong(file -> file.length())
                .sum();
    }

    private static Estimate estimate(Store store, int group) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.estimate(group(group), group(group + 1));
        }
    }

    private static int count(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            return count(snapshot.startingWith(Bytes.EMPTY));
        }
    }

    private static int count(Cursor cursor) {
        int count = 0;
        while (cursor.next()) {
            count++;
        }
        return count;
    }

    private static byte[] group(int group) {
        return Ints.toByteArray(group);
    }

    private static byte[] key(int group, int member) {
        return new ByteWriter().writeInt(group).writeInt(member).toArray();
    }
}
