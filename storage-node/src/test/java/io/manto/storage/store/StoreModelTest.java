package io.manto.storage.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.bytes.Bytes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random histories against a TreeMap, with the background run at random moments and crashes in between. */
class StoreModelTest {
    /** The first two bytes are a prefix, and keys that start with 1 stay out of the filters. */
    private static final KeyShape SHAPE = new KeyShape() {
        @Override
        public int prefixLength(byte[] key, int length) {
            return length < 2 ? 0 : 2;
        }

        @Override
        public boolean isLookedUp(byte[] key, int length) {
            return length == 0 || key[0] != 1;
        }
    };

    private static final byte[] ALPHABET = {0, 1, 2, 0x7F, (byte) 0x80, (byte) 0xFF};

    private record Held(Snapshot snapshot, NavigableMap<byte[], byte[]> expected) {}

    @TempDir
    Path directory;

    private final Queue<Runnable> background = new ArrayDeque<>();
    private final Queue<Held> held = new ArrayDeque<>();
    private final Map<Long, NavigableMap<byte[], byte[]>> checkpoints = new HashMap<>();
    private NavigableMap<byte[], byte[]> written = new TreeMap<>(Arrays::compareUnsigned);
    private NavigableMap<byte[], byte[]> published = new TreeMap<>(written);
    private Random random;
    private int longKeyBytes;
    private Store store;

    @ParameterizedTest(name = "seed {0}, buffer {1}, long keys {2}")
    @CsvSource({"1, 1000, 20", "2, 4000, 600", "3, 30000, 9", "4, 300000, 40", "5, 4000000, 12", "6, 2000000, 200000"})
    void behavesLikeATreeMap(long seed, int bufferBytes, int longKeys) {
        random = new Random(seed);
        longKeyBytes = longKeys;
        StoreOptions options = new StoreOptions(bufferBytes, false, SHAPE, background::add);
        store = Store.open(directory, options);
        checkpoints.put(-1L, published);
        int maxWrites = longKeys > 1000 ? 20 : Math.min(bufferBytes / 40, 600);
        for (long step = 0; step < 150; step++) {
            for (int writes = random.nextInt(maxWrites); writes > 0; writes--) {
                write();
            }
            act(step, options);
            hold(store.draft(), new TreeMap<>(written));
            hold(store.snapshot(), published);
        }
        store.close();
        held.forEach(this::checkAndClose);
    }

    private void act(long step, StoreOptions options) {
        int choice = random.nextInt(30);
        if (choice < 18) {
            store.checkpoint(new Checkpoint("topic", step, 7, Bytes.EMPTY));
            published = new TreeMap<>(written);
            checkpoints.put(step, published);
            if (choice == 0) {
                store.flush();
                assertThat(store.durableCheckpoint().orElseThrow().offset()).isEqualTo(step);
            } else if (choice == 1) {
                store.idle();
            }
        } else if (choice < 22) {
            store.publish();
            published = new TreeMap<>(written);
        } else if (choice == 22) {
            store.close();
            store = Store.open(directory, options);
            published = checkpoints.get(
                    store.durableCheckpoint().map(Checkpoint::offset).orElse(-1L));
            written = new TreeMap<>(published);
        }
        while (!background.isEmpty() && random.nextBoolean()) {
            background.remove().run();
        }
    }

    private void write() {
        byte[] key = key();
        byte[] value = new byte[random.nextInt(200) == 0 ? random.nextInt(90_000) : random.nextInt(3) * 20];
        random.nextBytes(value);
        checkEqual(store.get(key), written.get(key));
        if (random.nextInt(3) == 0) {
            store.delete(key);
            written.remove(key);
        } else if (written.put(key, value) == null && random.nextInt(4) > 0) {
            store.insert(key, value);
        } else {
            store.put(key, value);
        }
    }

    /** Few letters, so that keys collide and are prefixes of each other; some have a long stretch in common. */
    private byte[] key() {
        byte[] key = letters(random.nextInt(6));
        return random.nextInt(5) > 0
                ? key
                : Bytes.concat(Arrays.copyOf(letters(1), longKeyBytes), letters(random.nextInt(5)));
    }

    private byte[] letters(int length) {
        byte[] letters = new byte[length];
        for (int i = 0; i < length; i++) {
            letters[i] = ALPHABET[random.nextInt(ALPHABET.length)];
        }
        return letters;
    }

    private void hold(Snapshot snapshot, NavigableMap<byte[], byte[]> expected) {
        held.add(new Held(snapshot, expected));
        while (held.size() > random.nextInt(12)) {
            checkAndClose(held.remove());
        }
    }

    private void checkAndClose(Held old) {
        try (Snapshot snapshot = old.snapshot) {
            for (int i = 0; i < 10; i++) {
                byte[] key = key();
                checkEqual(snapshot.get(key), old.expected.get(key));
            }
            boolean reverse = random.nextBoolean();
            byte[] start = key();
            byte[] end = random.nextInt(4) == 0 ? null : key();
            checkWalk(snapshot.cursor(start, end, reverse), slice(old.expected, start, end), reverse);
            byte[] prefix = letters(2);
            var prefixed = slice(old.expected, prefix, Keys.after(prefix));
            checkWalk(snapshot.prefixCursor(prefix, prefix, Keys.after(prefix), reverse), prefixed, reverse);
            checkWalk(snapshot.startingWith(prefix), prefixed, false);
        }
    }

    private static NavigableMap<byte[], byte[]> slice(NavigableMap<byte[], byte[]> map, byte[] start, byte[] end) {
        var tail = map.tailMap(start, true);
        return end == null ? tail : tail.headMap(Arrays.compareUnsigned(start, end) > 0 ? start : end, false);
    }

    private void checkWalk(Cursor cursor, NavigableMap<byte[], byte[]> range, boolean reverse) {
        List<Map.Entry<byte[], byte[]>> entries = new ArrayList<>((reverse ? range.descendingMap() : range).entrySet());
        int position = -1;
        while (position < entries.size()) {
            boolean found;
            if (random.nextInt(position < 0 ? 3 : 12) > 0) {
                position++;
                found = cursor.next();
            } else {
                int near = position + random.nextInt(40) - 2;
                byte[] target = near >= 0 && near < entries.size() && random.nextInt(20) > 0
                        ? Bytes.concat(entries.get(near).getKey(), letters(random.nextInt(2)))
                        : key();
                position = Math.max(position, 0);
                while (position < entries.size()
                        && (Arrays.compareUnsigned(entries.get(position).getKey(), target) >= 0) == reverse) {
                    position++;
                }
                found = cursor.seek(target);
            }
            assertThat(found).isEqualTo(position < entries.size());
            if (found) {
                checkEqual(cursor.key(), entries.get(position).getKey());
                checkEqual(cursor.value(), entries.get(position).getValue());
            }
        }
        assertThat(cursor.next()).isFalse();
    }

    /** AssertJ compares arrays one boxed element at a time, so it is asked only to explain a difference. */
    private static void checkEqual(byte[] actual, byte[] expected) {
        if (!Arrays.equals(actual, expected)) {
            assertThat(actual).isEqualTo(expected);
        }
    }
}
