package io.manto.storage.read;

import static java.util.Arrays.compareUnsigned;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import io.manto.core.schema.Index;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.layout.ShardKeyShape;
import io.manto.storage.store.Cursor;
import io.manto.storage.store.Snapshot;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The entries of an index that one read needs: all of a local or global index, or one partition's of a partition index.
 * Either way, they are a common start, a term, and then bytes in the order of the row keys.
 */
final class Entries {
    private final Snapshot snapshot;
    private final IndexSection layout;
    /** Empty unless it is a partition index. */
    private final byte[] partition;

    private final byte[] start;
    private final Work work;

    Entries(Snapshot snapshot, Index index, byte[] partition, Work work) {
        this.snapshot = snapshot;
        this.layout = new IndexSection(index);
        this.partition = partition;
        this.start = layout.section().key(partition);
        this.work = work;
    }

    /** The keys of the rows that have the term. */
    Candidates withTerm(byte[] term, KeyRange keys, Direction direction) {
        byte[] head = key(term);
        Cursor cursor = snapshot.prefixCursor(
                partition.length == 0 ? head : start,
                place(head, keys.start()),
                place(head, keys.end()),
                direction.isReverse());
        return cut -> cursor.seek(place(head, cut)) ? rowKey(cursor) : null;
    }

    Cursor cursor(KeyRange terms, Direction direction) {
        return partition.length == 0
                ? snapshot.cursor(key(terms.start()), key(terms.end()), direction.isReverse())
                : snapshot.prefixCursor(start, key(terms.start()), key(terms.end()), direction.isReverse());
    }

    /** Whether {@link #sift} can pass over entries: those of one partition all have the same token. */
    boolean canSift() {
        return partition.length == 0;
    }

    /** Offers all row keys of these terms below some token, about {@code count} of them past the cut, and stale ones. */
    void sift(KeyRange terms, byte[] cut, int count, Consumer<byte[]> sink) {
        int floor = ShardKeyShape.rankOfRow(Arrays.copyOf(cut, Integer.BYTES), 0);
        snapshot.sift(key(terms.start()), key(terms.end()), floor, count, (entry, length) -> {
            work.countEntry();
            sink.accept(layout.rowKey(entry, length));
        });
    }

    long estimate(KeyRange terms) {
        return snapshot.estimate(key(terms.start()), key(terms.end())).entries();
    }

    /** The store's key for a term, or for a cut between terms. */
    byte[] key(byte[] term) {
        return Bytes.concat(start, term);
    }

    /** The store's key for a cut between the rows of one term. */
    byte[] key(byte[] term, byte[] cut) {
        return place(key(term), cut);
    }

    byte[] rowKey(Cursor cursor) {
        work.countEntry();
        return layout.rowKey(cursor.keyBuffer(), cursor.keyLength());
    }

    byte[] term(Cursor cursor) {
        return layout.term(cursor.keyBuffer(), cursor.keyLength());
    }

    /** Where a cut between row keys falls among the entries of one term. */
    private byte[] place(byte[] head, byte[] cut) {
        if (!Bytes.startsWith(cut, partition)) {
            return compareUnsigned(cut, partition) < 0 ? head : KeyRange.after(head);
        }
        byte[] key = Arrays.copyOf(head, head.length + cut.length - partition.length);
        System.arraycopy(cut, partition.length, key, head.length, cut.length - partition.length);
        return key;
    }
}
