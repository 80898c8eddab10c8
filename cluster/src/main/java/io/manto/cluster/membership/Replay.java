package io.manto.cluster.membership;

import com.google.common.primitives.Longs;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Folds the records of the membership log into a roster, from wherever the log starts. One thread uses it. */
final class Replay {
    private static final Logger LOG = LoggerFactory.getLogger(Replay.class);

    /** A longer gap between two records is an outage of Kafka, or a jump of a broker's clock. */
    private static final long LONGEST_STEP_MILLIS = 1000;

    private final RecordLog.Bounds bounds;
    private final Consumer<UUID> onHeartbeat;

    /** In a trimmed log, the records that come before the summary of what is gone. */
    private final List<Entry> early = new ArrayList<>();

    private boolean whole;
    private Roster roster;
    private long nextOffset;
    private long lastAppendMillis = Long.MAX_VALUE;

    private record Entry(LogRecord record, Notice notice) {}

    Replay(int shards, RecordLog.Bounds bounds, Consumer<UUID> onHeartbeat) {
        this.bounds = bounds;
        this.onHeartbeat = onHeartbeat;
        roster = Roster.empty(shards);
        whole = bounds.start() == 0;
    }

    /** Whether the roster covers all that the log held at the start. */
    boolean hasCaughtUp() {
        return nextOffset >= bounds.end();
    }

    Roster roster() {
        return roster;
    }

    long nextOffset() {
        return nextOffset;
    }

    void apply(LogRecord record) {
        nextOffset = record.offset() + 1;
        NoticeCodec.decode(record.payload())
                .ifPresentOrElse(
                        notice -> take(new Entry(record, notice)),
                        () -> LOG.warn(
                                "Ignoring record {} of the membership log, which this version of Manto did not write",
                                record.offset()));
        if (!whole && hasCaughtUp()) {
            LOG.warn("The membership log was trimmed by something other than Manto, so shards may be placed anew");
            resumeFrom(0);
        }
    }

    private void take(Entry entry) {
        if (whole) {
            fold(entry);
            return;
        }
        early.add(entry);
        if (entry.notice() instanceof Notice.Summary summary && summary.offset() >= bounds.start()) {
            roster = summary.roster();
            roster.members().keySet().forEach(onHeartbeat);
            resumeFrom(summary.offset());
        }
    }

    private void resumeFrom(long offset) {
        whole = true;
        early.stream().filter(entry -> entry.record().offset() >= offset).forEach(this::fold);
        early.clear();
    }

    private void fold(Entry entry) {
        long appendMillis = entry.record().appendTimeMillis();
        roster = roster.after(
                Longs.constrainToRange(appendMillis - lastAppendMillis, 0, LONGEST_STEP_MILLIS), entry.notice());
        lastAppendMillis = appendMillis;
        if (entry.notice() instanceof Notice.Heartbeat beat) {
            onHeartbeat.accept(beat.member().id());
        }
    }
}
