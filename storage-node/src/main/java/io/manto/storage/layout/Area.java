package io.manto.storage.layout;

/** The kinds of entry that a storage id may have. The code is the byte that follows the id in their keys. */
public enum Area {
    /** Row key → {@link StoredRow}. */
    ROWS(1),
    /** A local or global index's entries; see {@link IndexSection}. */
    ENTRIES(2),
    /** A partition index's entries; see {@link IndexSection}. */
    PARTITION_ENTRIES(3),
    /** See {@link RangeTombstone}. */
    RANGE_TOMBSTONES(4),
    /** A row's earliest deadline (8), then its key → nothing. */
    EXPIRY(5),
    /** One entry: a table's bounds on its tombstones, or the unfinished build or the failure of an index or view. */
    STATE(6),
    /** An aggregate view's row key → the group's running totals. */
    GROUPS(7),
    /** An aggregate view's row key, which aggregate, a value → how many of the group's rows have that value. */
    GROUP_VALUES(8),
    /** The shard's own: feed, last sequence (8) → outbox entries. */
    OUTBOX(9),
    /** The shard's own: stream → its highest mark. */
    MARKS(10),
    /** The shard's own: stream, number (4) → a piece of a derived write. */
    FRAGMENTS(11),
    /** Under a source's id: a partition of its topic (4) → its bookmark. */
    BOOKMARKS(12),
    /** Under a source's id: a mark that came with a backup → the same. */
    RESTORED_MARKS(13);

    private final byte code;

    Area(int code) {
        this.code = (byte) code;
    }

    byte code() {
        return code;
    }
}
