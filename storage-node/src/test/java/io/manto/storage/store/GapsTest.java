package io.manto.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.type.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GapsTest {
    private static final int KEYS = 5000;
    private static final byte[] VALUE = {1};

    private final NavigableSet<Integer> listed = new TreeSet<>();
    private Store store;
    private long offset;

    @BeforeEach
    void fill(@TempDir Path directory) {
        store = Store.open(directory, new StoreOptions(1 << 20, false, (key, length) -> 0, Runnable::run));
        for (int key = 0; key < KEYS; key++) {
            put(key);
        }
        checkpoint();
        store.flush();
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void theConsumedPartOfAQueueBecomesOneGap() {
        for (int head = 0; head < KEYS - 1; head++) {
            remove(head, head % 2 == 0);
            checkpoint();
            try (Snapshot snapshot = store.snapshot()) {
                Cursor cursor = snapshot.startingWith(Bytes.EMPTY);
                assertThat(cursor.next()).isTrue();
                assertThat(Values.toInt(cursor.key())).isEqualTo(head + 1);
            }
        }
        try (Snapshot snapshot = store.snapshot()) {
            KeyRange gap = snapshot.gaps().around(Values.ofInt(Wade.STRIDE_ENTRIES));
            assertThat(Bytes.intAt(gap.end(), 0)).isGreaterThan(KEYS - 100);
            assertThat(snapshot.get(Values.ofInt(100))).as("an unlisted entry").isEqualTo(VALUE);
        }
    }

    @Test
    void aGapIsFoundWhileNothingIsWritten() {
        List.copyOf(listed).forEach(key -> remove(key, true));
        checkpoint();
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(scan(snapshot, 0, KEYS, true)).isEmpty();
        }
        store.idle();
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.gaps().around(Values.ofInt(KEYS / 2))).isNotNull();
        }
    }

    /** The old snapshot is read last, so that what it suspects is out of date. */
    @Test
    void noGapHidesWhatIsWrittenIntoItOrWhatAnOlderSnapshotHas() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            NavigableSet<Integer> before = new TreeSet<>(listed);
            try (Snapshot old = store.snapshot()) {
                int from = random.nextInt(KEYS);
                List.copyOf(listed.subSet(from, from + random.nextInt(KEYS / 2)))
                        .forEach(key -> remove(key, random.nextInt(5) > 0));
                random.ints(random.nextInt(round % 10 == 0 ? 2000 : 20), 0, KEYS)
                        .forEach(this::put);
                try (Snapshot draft = store.draft()) {
                    requireEqual(draft, listed, random);
                }
                checkpoint();
                requireEqual(old, before, random);
            }
        }
    }

    private static void requireEqual(Snapshot snapshot, NavigableSet<Integer> expected, Random random) {
        int from = random.nextInt(KEYS / 4);
        int to = KEYS - random.nextInt(KEYS / 4);
        NavigableSet<Integer> range = expected.subSet(from, true, to, false);
        boolean reverse = random.nextBoolean();
        assertThat(scan(snapshot, from, to, reverse)).isEqualTo(List.copyOf(reverse ? range.descendingSet() : range));
    }

    private static List<Integer> scan(Snapshot snapshot, int from, int to, boolean reverse) {
        List<Integer> keys = new ArrayList<>();
        for (Cursor cursor = snapshot.cursor(Values.ofInt(from), Values.ofInt(to), reverse); cursor.next(); ) {
            keys.add(Values.toInt(cursor.key()));
        }
        return keys;
    }

    private void put(int key) {
        store.put(Values.ofInt(key), VALUE);
        listed.add(key);
    }

    private void remove(int key, boolean unlist) {
        if (unlist) {
            store.putUnlisted(Values.ofInt(key), VALUE);
        } else {
            store.delete(Values.ofInt(key));
        }
        listed.remove(key);
    }

    private void checkpoint() {
        store.checkpoint(new Checkpoint("topic", offset++, 0, Bytes.EMPTY));
    }
}
