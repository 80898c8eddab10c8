package io.manto.server.faults;

import java.time.Duration;

/** What is done to one process, and for how long. */
record Fault(Kind kind, String target, Duration duration) {
    enum Kind {
        KILL,
        PAUSE,
        /** Killed, and started again without its data. */
        WIPE,
        /** From every broker. A broker's own clients still reach it, so it may go on believing that it leads. */
        CUT_FROM_KAFKA,
        /** From all who call it. It can still call others. */
        CUT_FROM_CALLERS
    }

    /** As in {@code storage KILL}. */
    String category() {
        return target.substring(0, target.indexOf('-')) + " " + kind;
    }
}
