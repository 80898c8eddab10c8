package io.manto.storage.store;

/** The three bits that every entry carries. */
final class Flags {
    static final int BITS = 3;
    static final int MASK = (1 << BITS) - 1;

    static final int NONE = 0;
    /** The key was absent before this entry, so older layers hold nothing that it must hide. */
    static final int FRESH = 1;

    static final int DELETED = 2;
    /** A lookup finds it, and a cursor passes over it. */
    static final int UNLISTED = 4;
    /** An insert and its delete: as good as no entry at all. */
    static final int CANCELLED = FRESH | DELETED;

    private Flags() {}

    /** The flags of one entry that stands for several versions of a key. */
    static int combine(int newest, int oldest) {
        return (newest & ~FRESH) | (oldest & FRESH);
    }

    /** Whether a cursor stops at it. */
    static boolean isListed(int flags) {
        return (flags & (DELETED | UNLISTED)) == 0;
    }

    static boolean isDeleted(int flags) {
        return (flags & DELETED) != 0;
    }
}
