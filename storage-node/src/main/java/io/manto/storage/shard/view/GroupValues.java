package io.manto.storage.shard.view;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.key.KeyEncoding;
import io.manto.core.key.KeyRange;
import io.manto.core.key.RowKey;
import io.manto.core.type.CqlType;
import io.manto.storage.layout.Area;
import io.manto.storage.layout.Section;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import io.manto.storage.store.Store;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values under each min and max of an aggregate view, counted and in order, for when the extreme one leaves. */
final class GroupValues {
    private final Store store;
    private final Section section;

    GroupValues(Store store, int storageId) {
        this.store = store;
        this.section = new Section(storageId, Area.GROUP_VALUES);
    }

    Bag bag(RowKey group, int aggregate, CqlType type) {
        return new Bag(
                store,
                section.newKey().writeRaw(group.bytes()).writeVarint(aggregate).toArray(),
                type);
    }

    /** One aggregate's values in one group. A key ends with the value itself, since its ordered form is one-way. */
    record Bag(Store store, byte[] prefix, CqlType type) {
        void add(byte[] value) {
            byte[] key = key(value);
            long count = count(key);
            if (count == 0) {
                store.insert(key, encode(1));
            } else {
                store.put(key, encode(count + 1));
            }
        }

        /** Whether no row has the value any more. */
        boolean remove(byte[] value) {
            byte[] key = key(value);
            long left = count(key) - 1;
            if (left > 0) {
                store.put(key, encode(left));
            } else {
                store.delete(key);
            }
            return left <= 0;
        }

        /**
         * The nearest value above, or below, one that has been removed. It may be an equal one that is spelled in
         * another way, as 1.0 and 1.00 are, whose key lies on either side.
         */
        byte @Nullable [] next(byte[] removed, boolean below) {
            byte[] equal = ordered(removed).toArray();
            try (Snapshot draft = store.draft()) {
                Cursor cursor = below
                        ? draft.cursor(prefix, KeyRange.after(equal), true)
                        : draft.cursor(equal, KeyRange.after(prefix), false);
                if (!cursor.next()) {
                    return null;
                }
                byte[] key = cursor.key();
                return Arrays.copyOfRange(key, KeyEncoding.skip(type, key, prefix.length), key.length);
            }
        }

        private byte[] key(byte[] value) {
            return ordered(value).writeRaw(value).toArray();
        }

        private ByteWriter ordered(byte[] value) {
            ByteWriter out = new ByteWriter().writeRaw(prefix);
            KeyEncoding.write(out, type, value);
            return out;
        }

        private long count(byte[] key) {
            byte[] stored = store.get(key);
            return stored == null ? 0 : new ByteReader(stored).readVarlong();
        }

        private static byte[] encode(long count) {
            return new ByteWriter(10).writeVarint(count).toArray();
        }
    }
}
