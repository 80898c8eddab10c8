package io.manto.storage.read;

/** Counts what one read touches, and says when it should stop and hand back a position. */
final class Work {
    /** Some tens of milliseconds. The unit is a step over one index entry. */
    static final long DEFAULT_BUDGET = 200_000;

    static final int ROW_COST = 4;
    private static final int BYTES_PER_UNIT = 256;

    private long budget;
    private long entries;
    private long rows;
    private long rowBytes;

    Work(long budget) {
        this.budget = budget;
    }

    void countEntry() {
        entries++;
    }

    void countRow(int bytes) {
        rows++;
        rowBytes += bytes;
    }

    boolean isSpent() {
        return entries + rows * ROW_COST + rowBytes / BYTES_PER_UNIT >= budget;
    }

    /** For a sort, which has no position to hand back until it has seen every row. */
    void liftBudget() {
        budget = Long.MAX_VALUE;
    }

    long entries() {
        return entries;
    }

    long rows() {
        return rows;
    }
}
