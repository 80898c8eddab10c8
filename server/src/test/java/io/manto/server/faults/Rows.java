package io.manto.server.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.manto.server.faults.Operation.Action;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;

/** Rows that enter and leave buckets. Each row holds its bucket four times, for each way of finding it. */
final class Rows {
    static final int BUCKET_SIZE = 16;
    static final List<String> SCHEMA = List.of(
            "CREATE TABLE IF NOT EXISTS items (id bigint PRIMARY KEY, near bigint, far bigint, viewed bigint, spare bigint)",
            "CREATE INDEX IF NOT EXISTS by_near ON items (near)",
            "CREATE GLOBAL INDEX IF NOT EXISTS by_far ON items (far)",
            view("by_viewed", "viewed"));
    static final Map<Action, String> DERIVED_READS = Map.of(
            Action.READ_LOCAL_INDEX, "SELECT id FROM items WHERE near = ?",
            Action.READ_GLOBAL_INDEX, "SELECT id FROM items WHERE far = ?",
            Action.READ_VIEW, "SELECT id FROM by_viewed WHERE viewed = ?");

    private static final String INSERT = "INSERT INTO items (id, near, far, viewed, spare) VALUES (?, ?, ?, ?, ?)";
    private static final String BATCH = "BEGIN BATCH " + INSERT + "; " + INSERT + "; APPLY BATCH";
    private static final List<String> REMOVALS = List.of(
            "DELETE FROM items WHERE id = ?",
            "UPDATE items SET near = -1, far = -1, viewed = null, spare = null WHERE id = ?");
    private static final String READ =
            "SELECT id FROM items WHERE id IN (?" + ", ?".repeat(BUCKET_SIZE - 1) + ") AND viewed >= 0 ALLOW FILTERING";

    private final AtomicLong nextId = new AtomicLong();
    private final Queue<Long> doomed = new ConcurrentLinkedQueue<>();
    private final AtomicReference<CompletableFuture<Long>> nextWritten =
            new AtomicReference<>(new CompletableFuture<>());

    static String view(String name, String column) {
        return """
                CREATE MATERIALIZED VIEW IF NOT EXISTS %1$s AS SELECT %2$s, id FROM items
                WHERE %2$s IS NOT NULL AND id IS NOT NULL PRIMARY KEY (%2$s, id)
                """.formatted(name, column);
    }

    long buckets() {
        return nextId.get() / BUCKET_SIZE + 1;
    }

    void insert(Caller caller, RandomGenerator random) {
        long id = nextId.getAndAdd(2);
        if (write(caller, Action.INSERT, List.of(id), INSERT, values(id).toArray()) && random.nextBoolean()) {
            doomed.add(id);
        }
    }

    /** Most pairs are on two shards, which needs the ingest service. */
    void insertPair(Caller caller) {
        long id = nextId.getAndAdd(2);
        long[] values = LongStream.concat(values(id), values(id + 1)).toArray();
        write(caller, Action.BATCH, List.of(id, id + 1), BATCH, values);
    }

    void remove(Caller caller, RandomGenerator random) {
        Long id = doomed.poll();
        if (id != null) {
            write(caller, Action.REMOVE, List.of(id), REMOVALS.get(random.nextInt(REMOVALS.size())), id);
        }
    }

    void readTable(Caller caller, RandomGenerator random) {
        long bucket = bucketToRead(random);
        long[] ids = LongStream.range(bucket * BUCKET_SIZE, (bucket + 1) * BUCKET_SIZE)
                .toArray();
        caller.record(Action.READ_TABLE, bucket, List.of(), () -> caller.numbers(READ, ids));
    }

    Operation read(Caller caller, Action action, String query, RandomGenerator random) {
        long bucket = bucketToRead(random);
        return caller.record(action, bucket, List.of(), () -> caller.numbers(query, bucket));
    }

    /** A read is likeliest to be stale the moment that a write is acknowledged, so it waits a little for one. */
    private long bucketToRead(RandomGenerator random) {
        long recent = Math.max(0, buckets() - 1 - random.nextInt(3));
        return nextWritten
                .get()
                .copy()
                .completeOnTimeout(recent, 50, MILLISECONDS)
                .join();
    }

    private boolean write(Caller caller, Action action, List<Long> ids, String cql, long... values) {
        long bucket = ids.get(0) / BUCKET_SIZE;
        Operation write = caller.record(action, bucket, ids, () -> caller.numbers(cql, values));
        if (write.ok()) {
            nextWritten.getAndSet(new CompletableFuture<>()).complete(bucket);
        }
        return write.ok();
    }

    private static LongStream values(long id) {
        long bucket = id / BUCKET_SIZE;
        return LongStream.of(id, bucket, bucket, bucket, bucket);
    }
}
