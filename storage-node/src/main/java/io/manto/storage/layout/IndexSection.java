package io.manto.storage.layout;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Index;
import io.manto.core.type.Values;
import java.util.Arrays;

/**
 * One index's entries. All is in the key, and the value is empty:
 *
 * <pre>
 * section | term | row key | term length                             a local or global index
 * section | partition prefix | term | rest of row key | term length  a partition index
 * </pre>
 *
 * The length lets an entry be taken apart without the schema, and being last it has no say in the order. It is one byte,
 * or from 255 on four and then 255. Methods that take an entry read the first {@code length} bytes of the array.
 */
public final class IndexSection {
    private static final int LONG_TERM = 0xFF;

    private final Section section;
    private final boolean byPartition;

    public IndexSection(Index index) {
        byPartition = index.kind() == Index.Kind.PARTITION;
        section = new Section(index.storageId(), byPartition ? Area.PARTITION_ENTRIES : Area.ENTRIES);
    }

    /**
     * The prefix for {@code Snapshot.prefixCursor} is {@code section().key(term)}, or in a partition index {@code
     * section().key(partitionPrefix)}.
     */
    public Section section() {
        return section;
    }

    public byte[] entry(byte[] term, byte[] rowKey) {
        byte[] prefix = section.prefix();
        int before = byPartition ? RowKey.partitionEnd(rowKey, 0) : 0;
        int end = prefix.length + term.length + rowKey.length;
        byte[] entry = Arrays.copyOf(prefix, end + lengthBytes(term.length));
        System.arraycopy(rowKey, 0, entry, prefix.length, before);
        System.arraycopy(term, 0, entry, prefix.length + before, term.length);
        System.arraycopy(rowKey, before, entry, prefix.length + before + term.length, rowKey.length - before);
        if (term.length >= LONG_TERM) {
            System.arraycopy(Values.ofInt(term.length), 0, entry, end, Integer.BYTES);
        }
        entry[entry.length - 1] = (byte) Math.min(term.length, LONG_TERM);
        return entry;
    }

    public byte[] term(byte[] entry, int length) {
        int start = termStart(entry);
        return Arrays.copyOfRange(entry, start, start + termLength(entry, length));
    }

    public byte[] rowKey(byte[] entry, int length) {
        int prefixLength = section.prefix().length;
        int termLength = termLength(entry, length);
        int before = termStart(entry) - prefixLength;
        byte[] rowKey = new byte[length - prefixLength - termLength - lengthBytes(termLength)];
        System.arraycopy(entry, prefixLength, rowKey, 0, before);
        System.arraycopy(entry, prefixLength + before + termLength, rowKey, before, rowKey.length - before);
        return rowKey;
    }

    public int termStart(byte[] entry) {
        int prefixLength = section.prefix().length;
        return byPartition ? RowKey.partitionEnd(entry, prefixLength) : prefixLength;
    }

    public static int termLength(byte[] entry, int length) {
        int last = entry[length - 1] & 0xFF;
        return last < LONG_TERM ? last : Bytes.intAt(entry, length - 1 - Integer.BYTES);
    }

    private static int lengthBytes(int termLength) {
        return termLength < LONG_TERM ? 1 : 1 + Integer.BYTES;
    }
}
