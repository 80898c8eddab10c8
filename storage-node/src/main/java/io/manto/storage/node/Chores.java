package io.manto.storage.node;

/**
 * What a replica does once a second, on its server scheduler. Most of it gives space back: that of the log, and of
 * expired rows that nobody reads.
 */
final class Chores {
    static final long PERIOD_MILLIS = 1000;

    private static final int ROUNDS_PER_RECHECK = 60;

    private final ShardContext context;
    private final Ticks ticks;
    private final Trimmer trimmer;
    private final Lull lull = new Lull();
    private int rounds;

    Chores(ShardContext context, Ticks ticks, Pin pin) {
        this.context = context;
        this.ticks = ticks;
        this.trimmer = new Trimmer(context, pin);
    }

    void run(Applied progress) {
        // With peers, the pins keep the log moving.
        boolean isLull = !context.hasPeers() && lull.needsTick(progress.end());
        if (isLull || progress.isExpiryDue(context.server())) {
            ticks.request(progress.schemaVersion());
        }
        trimmer.advance(progress);
        if (++rounds % ROUNDS_PER_RECHECK == 0) {
            progress.store().recheck();
        }
    }
}
