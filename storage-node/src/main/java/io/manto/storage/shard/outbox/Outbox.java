package io.manto.storage.shard.outbox;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.Feed;
import io.manto.core.command.OutboxCodec;
import io.manto.core.command.OutboxEntry;
import io.manto.core.key.KeyRange;
import io.manto.core.schema.Schema;
import io.manto.core.service.OutboxPage;
import io.manto.core.type.Values;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Retention;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One feed's entries, from when a record causes them until a Trim says that they are delivered. They are stored many to a
 * chunk and dropped by the store's merges. The newest chunks also stay in memory until they have been read, so a service
 * that keeps up never touches the store. What is not of {@link OutboxReader} is for the applier alone.
 */
public final class Outbox implements OutboxReader {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int RECENT_BYTES = 8 << 20;

    private final Store store;
    private final byte[] prefix;
    private final Frontiers frontiers = new Frontiers();
    private final AtomicLong readUpTo = new AtomicLong();
    private volatile long published;
    private volatile long trimmed;
    private volatile int entryBytes;

    // Guarded by this.
    private final Deque<Chunk> recent = new ArrayDeque<>();
    private long recentBytes;

    // The applier's.
    private long last;
    private List<OutboxEntry> open = new ArrayList<>();
    private ByteWriter openBytes = new ByteWriter();

    private record Chunk(List<OutboxEntry> entries, int bytes) {
        static Chunk decode(byte[] value) {
            List<OutboxEntry> entries = new ArrayList<>();
            for (ByteReader in = new ByteReader(value); in.remaining() > 0; ) {
                entries.add(OutboxCodec.read(in));
            }
            return new Chunk(entries, value.length);
        }

        long first() {
            return entries.get(0).sequence();
        }

        long last() {
            return first() + entries.size() - 1;
        }

        /** Adds the entries after {@code sequence} that about fit, and at least one. Returns the room that is left. */
        long copyTo(List<OutboxEntry> page, long sequence, long room) {
            int from = (int) Math.max(0, sequence + 1 - first());
            long entryBytes = Math.max(1, bytes / entries.size());
            int count = (int) Math.min(entries.size() - from, room / entryBytes + 1);
            page.addAll(entries.subList(from, from + count));
            return room - count * entryBytes;
        }
    }

    Outbox(Store store, Feed feed) {
        this.store = store;
        this.prefix = new Section(Section.SHARD, Area.OUTBOX).key(new byte[] {(byte) feed.ordinal()});
    }

    @Override
    public long end() {
        return published;
    }

    @Override
    public boolean hasNewsAfter(long sequence) {
        return published > sequence;
    }

    @Override
    public long backlog() {
        return Math.max(0, published - Math.max(trimmed, readUpTo.get()));
    }

    @Override
    public long backlogBytes() {
        return backlog() * entryBytes;
    }

    @Override
    public long frontier(int storageId, int footprint) {
        return Math.min(frontiers.of(storageId, footprint), published);
    }

    @Override
    public OutboxPage read(long sequence, int maxBytes) {
        long end = published;
        long trimPoint = trimmed;
        long after = Math.max(sequence, trimPoint);
        readUpTo.accumulateAndGet(after, Math::max);
        List<OutboxEntry> page = new ArrayList<>();
        if (after >= end || readRecent(after, end, maxBytes, page)) {
            return new OutboxPage(trimPoint, Math.max(end, trimPoint), page);
        }
        return readStored(sequence, maxBytes);
    }

    private synchronized boolean readRecent(long after, long end, int maxBytes, List<OutboxEntry> page) {
        forgetUpTo(after);
        if (recent.isEmpty() || recent.getFirst().first() > after + 1) {
            return false;
        }
        long room = maxBytes;
        for (Chunk chunk : recent) {
            if (room < 0 || chunk.last() > end) {
                break;
            }
            room = chunk.copyTo(page, after, room);
        }
        return true;
    }

    private OutboxPage readStored(long sequence, int maxBytes) {
        try (Snapshot snapshot = store.snapshot()) {
            // Read after the snapshot was taken, so that no merge can have dropped anything above it.
            long trimPoint = trimmed;
            long after = Math.max(sequence, trimPoint);
            List<OutboxEntry> page = new ArrayList<>();
            Cursor chunks = snapshot.cursor(key(after + 1), KeyRange.after(prefix), false);
            for (long room = maxBytes; room >= 0 && chunks.next(); ) {
                room = Chunk.decode(chunks.value()).copyTo(page, after, room);
            }
            long lastRead =
                    page.isEmpty() ? trimPoint : page.get(page.size() - 1).sequence();
            return new OutboxPage(trimPoint, Math.max(published, lastRead), page);
        }
    }

    public long nextSequence() {
        return last + 1;
    }

    /** The entry has the {@link #nextSequence}. */
    public void append(OutboxEntry entry) {
        last = entry.sequence();
        open.add(entry);
        OutboxCodec.write(openBytes, entry);
        if (openBytes.size() >= CHUNK_BYTES) {
            closeChunk();
        }
    }

    /** The caller tells it what each entry touches, before the entry is published. */
    public Frontiers.Frontier trackFrontier(int storageId) {
        return frontiers.track(storageId, last);
    }

    public void forgetRetired(Schema schema) {
        frontiers.forgetRetired(schema);
    }

    public void trim(long sequence) {
        long trimPoint = Math.max(trimmed, Math.min(sequence, last));
        trimmed = trimPoint;
        forgetUpTo(trimPoint);
    }

    /** The chunks that are wholly trimmed. */
    public Retention.Range abandoned() {
        // The open chunk will be stored under its last sequence, and an abandoned range must never be written to.
        return new Retention.Range(prefix, key(Math.min(trimmed, last - open.size()) + 1));
    }

    public void save(ByteWriter out) {
        closeChunk();
        out.writeVarint(last).writeVarint(trimmed);
    }

    public void restore(ByteReader in) {
        last = in.readVarlong();
        trimmed = in.readVarlong();
    }

    /** After the store has published what {@link #save} wrote. */
    public void publish() {
        published = last;
    }

    private void closeChunk() {
        if (open.isEmpty()) {
            return;
        }
        int bytes = openBytes.size();
        store.insert(key(last), openBytes.toArray());
        entryBytes = (7 * entryBytes + bytes / open.size()) / 8;
        remember(new Chunk(open, bytes));
        open = new ArrayList<>();
        openBytes = bytes > 2 * CHUNK_BYTES ? new ByteWriter() : openBytes.truncate(0);
    }

    private synchronized void remember(Chunk chunk) {
        recent.addLast(chunk);
        recentBytes += chunk.bytes();
        forgetUpTo(trimmed);
    }

    private synchronized void forgetUpTo(long sequence) {
        while (!recent.isEmpty()
                && (recentBytes > RECENT_BYTES || recent.getFirst().last() <= sequence)) {
            recentBytes -= recent.removeFirst().bytes();
        }
    }

    private byte[] key(long sequence) {
        return Bytes.concat(prefix, Values.ofLong(sequence));
    }
}
