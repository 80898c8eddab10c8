package io.manto.storage.shard.derive;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.key.RowKey;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Store;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The life of an index or view on this shard: building, then ready, or at any time failed. It is stored while it is not
 * ready, so a build resumes after a restart.
 */
public final class Derivation {
    private static final int ALL_HEARD = -1;

    private final Store store;
    private final byte[] key;
    private final Runnable onChange;

    /** The build has covered the row keys below this. Null once it has covered all. */
    private byte @Nullable [] cursor;

    /** How many shards have delivered all of their builds here, until all have. */
    private int sendersHeard = ALL_HEARD;

    private @Nullable String failure;

    public Derivation(Store store, int storageId, Runnable onChange) {
        this.store = store;
        this.key = new Section(storageId, Area.STATE).prefix();
        this.onChange = onChange;
        byte[] stored = store.get(key);
        if (stored != null) {
            ByteReader in = new ByteReader(stored);
            cursor = in.readNullableBytes();
            failure = in.readNullableString();
            sendersHeard = in.readInt();
        }
    }

    /** Whether a change to the row counts. Ahead of the cursor it does not: the build will come to the row as it is then. */
    boolean follows(RowKey row) {
        return failure == null && (cursor == null || Arrays.compareUnsigned(row.bytes(), cursor) < 0);
    }

    public byte @Nullable [] cursor() {
        return cursor;
    }

    @Nullable
    public String failure() {
        return failure;
    }

    /** Whether rows that some shard's build has to send here may be missing. */
    public boolean isFilling() {
        return sendersHeard != ALL_HEARD;
    }

    /** With {@code delivered}, its entries or rows come from all shards. */
    public void start(boolean delivered) {
        sendersHeard = delivered ? 0 : ALL_HEARD;
        moveCursor(Bytes.EMPTY);
    }

    public void hearBuilt(int senders) {
        if (isFilling()) {
            sendersHeard = sendersHeard + 1 == senders ? ALL_HEARD : sendersHeard + 1;
            save();
        }
    }

    void moveCursor(byte @Nullable [] next) {
        if (failure == null) {
            cursor = next;
            save();
        }
    }

    /** The first reason stands. */
    public void fail(String reason) {
        if (failure == null) {
            failure = reason;
            cursor = null;
            save();
        }
    }

    private void save() {
        if (cursor == null && failure == null && !isFilling()) {
            store.delete(key);
        } else {
            store.put(
                    key,
                    new ByteWriter()
                            .writeBytes(cursor)
                            .writeString(failure)
                            .writeInt(sendersHeard)
                            .toArray());
        }
        onChange.run();
    }
}
