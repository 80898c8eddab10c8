package io.manto.storage.node;

import io.manto.core.runtime.Futures;
import io.manto.log.RecordLog;
import io.manto.storage.store.Checkpoint;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives up the part of a shard's log that no replica needs. Only the shard's server scheduler may use it. */
final class Trimmer {
    private static final Logger LOG = LoggerFactory.getLogger(Trimmer.class);

    private final ShardContext context;
    private final Pin pin;
    private long trimmedTo;
    private boolean inFlight;

    Trimmer(ShardContext context, Pin pin) {
        this.context = context;
        this.pin = pin;
    }

    /** The checkpoint's own record stays, for the next start to recognize the log by. */
    void advance(Applied applied) {
        Optional<Checkpoint> checkpoint = applied.store().durableCheckpoint();
        long durable = checkpoint.map(Checkpoint::offset).orElse(0L);
        if (context.hasPeers()) {
            pin.keep(durable, checkpoint.isPresent());
            trimBelow(Math.min(
                    durable, applied.shard().pins().trimPoint(context.peers().replicasWanted())));
        } else if (context.settings().trimLog() && context.log().acknowledgedEnd() != RecordLog.UNKNOWN) {
            trimBelow(durable);
        }
    }

    private void trimBelow(long offset) {
        if (offset <= trimmedTo || inFlight) {
            return;
        }
        inFlight = true;
        Futures.whenDone(
                context.log().trim(offset).whenCompleteAsync((done, failure) -> inFlight = false, context.server()),
                done -> trimmedTo = offset,
                failure -> LOG.warn("Could not trim the log of shard {}: {}", context.number(), failure.getMessage()));
    }
}
