package io.manto.storage.read;

import static java.util.Objects.requireNonNull;

import io.manto.core.key.KeyRange;
import io.manto.storage.store.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of an index by term and then key. Within each term, it leaps over those outside a range of rows. */
final class OrderedEntries {
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private final Entries entries;
    private final Cursor cursor;
    private final KeyRange keys;
    private final Direction direction;
    /** The entries of a static column name static rows, and stand for their partitions. */
    private final boolean isStatic;

    private byte @Nullable [] leapTo;

    /** One that is ruled out is handed on all the same, so that a read that finds nothing can say how far it came. */
    static final class Entry {
        private final byte[] term;
        private final byte[] candidate;
        private boolean isRuledOut;

        private Entry(byte[] term, byte[] candidate) {
            this.term = term;
            this.candidate = candidate;
        }

        byte[] term() {
            return term;
        }

        /** A row's key, or a partition's prefix. */
        byte[] candidate() {
            return candidate;
        }

        boolean isRuledOut() {
            return isRuledOut;
        }

        void ruleOut() {
            isRuledOut = true;
        }
    }

    OrderedEntries(Entries entries, KeyRange terms, KeyRange keys, Direction direction, boolean isStatic) {
        this.entries = entries;
        this.cursor = entries.cursor(terms, direction);
        this.keys = isStatic ? Partitions.widen(keys) : keys;
        this.direction = direction;
        this.isStatic = isStatic;
    }

    /** Leaps to a cut between the rows of a term. */
    void leapTo(byte[] term, byte[] cut) {
        leapTo = entries.key(term, isStatic ? Partitions.widen(cut, direction) : cut);
    }

    /** Up to so many entries, and none only at the end. */
    List<Entry> next(int count) {
        List<Entry> batch = new ArrayList<>(count);
        for (int bytes = 0; batch.size() < count && bytes < MAX_BATCH_BYTES && advance(); ) {
            bytes += cursor.keyLength();
            batch.add(entry());
        }
        return batch;
    }

    private boolean advance() {
        byte[] target = leapTo;
        leapTo = null;
        return target == null ? cursor.next() : cursor.seek(target);
    }

    private Entry entry() {
        byte[] key = entries.rowKey(cursor);
        Entry entry = new Entry(entries.term(cursor), isStatic ? requireNonNull(Partitions.prefixOf(key)) : key);
        if (!keys.contains(key)) {
            entry.ruleOut();
            if (direction.isBehind(key, direction.front(keys))) {
                leapTo(entry.term, direction.front(keys));
            } else if (direction.past(keys, key).isEmpty()) {
                leapTo = entries.key(direction.beyond(entry.term));
            }
        }
        return entry;
    }
}
