package io.manto.storage.node;

/**
 * Says when a shard that nobody writes to should get a Tick, ever more seldom. Space comes back only with a record: the
 * shard's clock must pass a tombstone's grace, and Kafka closes an old segment only when it appends.
 */
final class Lull {
    private static final int FIRST_SECONDS = 10;
    private static final int LONGEST_SECONDS = 3600;

    private long expectedEnd;
    private int quietSeconds;
    private int patienceSeconds = FIRST_SECONDS;

    /** Call it once a second, from one thread, with the end of the log. */
    boolean needsTick(long end) {
        if (end > expectedEnd || end == 0) {
            expectedEnd = end;
            quietSeconds = 0;
            patienceSeconds = FIRST_SECONDS;
        }
        if (++quietSeconds < patienceSeconds) {
            return false;
        }
        expectedEnd = end + 1;
        quietSeconds = 0;
        patienceSeconds = Math.min(2 * patienceSeconds, LONGEST_SECONDS);
        return true;
    }
}
