package io.manto.storage.shard;

import static java.util.Objects.requireNonNull;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Parcel;
import io.manto.core.service.ShardSnapshot;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the shard knows of a stream that is delivered to it: its highest mark, and the fragments of an unfinished write. */
public final class InboundStream {
    private static final Section MARKS = new Section(Section.SHARD, Area.MARKS);
    private static final Section FRAGMENTS = new Section(Section.SHARD, Area.FRAGMENTS);

    private final Store store;
    private final String name;
    private final byte[] markKey;
    private long sequence = Long.MIN_VALUE;
    private int ordinal;
    private int fragments;

    InboundStream(Store store, String name) {
        this.store = store;
        this.name = name;
        this.markKey = markKey(name);
        byte[] stored = store.get(markKey);
        if (stored != null) {
            ByteReader in = new ByteReader(stored);
            sequence = in.readLong();
            ordinal = in.readInt();
            fragments = in.readInt();
        }
    }

    /** Of every stream that had delivered anything. Any thread may ask. */
    public static Map<String, ShardSnapshot.Mark> marksIn(Snapshot snapshot) {
        Map<String, ShardSnapshot.Mark> marks = new HashMap<>();
        Cursor cursor = snapshot.cursor(MARKS.prefix(), MARKS.end(), false);
        while (cursor.next()) {
            ByteReader stored = new ByteReader(cursor.value());
            marks.put(
                    new ByteReader(cursor.key(), MARKS.prefix().length).readString(),
                    new ShardSnapshot.Mark(stored.readLong(), stored.readInt()));
        }
        return marks;
    }

    /** By stream, the last sequence of which no write is waiting for more fragments. Any thread may ask. */
    static Map<String, Long> receivedIn(Snapshot snapshot) {
        Map<String, Long> received = new HashMap<>();
        for (Cursor marks = snapshot.startingWith(MARKS.prefix()); marks.next(); ) {
            byte[] mark = marks.value();
            boolean isWhole = Bytes.intAt(mark, Long.BYTES + Integer.BYTES) == 0;
            received.put(
                    new ByteReader(marks.key(), MARKS.prefix().length).readString(),
                    Bytes.longAt(mark, 0) - (isWhole ? 0 : 1));
        }
        return received;
    }

    private static byte[] markKey(String name) {
        return MARKS.newKey().writeString(name).toArray();
    }

    /** Moves the mark up to the parcel's, unless it has been seen. */
    boolean accept(Parcel parcel) {
        if (parcel.sequence() < sequence || (parcel.sequence() == sequence && parcel.ordinal() <= ordinal)) {
            return false;
        }
        if (parcel.sequence() > sequence) {
            // A sender drops the rest of a write whose view has been dropped meanwhile.
            discardFragments();
        }
        sequence = parcel.sequence();
        ordinal = parcel.ordinal();
        return true;
    }

    /** The whole, once this is its last piece. */
    byte @Nullable [] assemble(DerivedWrite.Fragment fragment) {
        if (!fragment.last()) {
            store.put(fragmentKey(fragments++), fragment.bytes());
            return null;
        }
        ByteWriter whole = new ByteWriter();
        for (int i = 0; i < fragments; i++) {
            whole.writeRaw(requireNonNull(store.get(fragmentKey(i)), "A stored fragment is gone"));
        }
        discardFragments();
        return whole.writeRaw(fragment.bytes()).toArray();
    }

    void save() {
        store.put(
                markKey,
                new ByteWriter()
                        .writeLong(sequence)
                        .writeInt(ordinal)
                        .writeInt(fragments)
                        .toArray());
    }

    private void discardFragments() {
        while (fragments > 0) {
            store.delete(fragmentKey(--fragments));
        }
    }

    private byte[] fragmentKey(int number) {
        return FRAGMENTS.newKey().writeString(name).writeInt(number).toArray();
    }
}
