package io.manto.storage.node;

import io.manto.core.error.ErrorCode;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import io.manto.storage.store.Checkpoint;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Makes sure that the log is the one from which a store was made. A replay of any other would give wrong answers. */
final class LogIdentity {
    private LogIdentity() {}

    static long checksum(LogRecord record) {
        CRC32C checksum = new CRC32C();
        checksum.update(record.payload());
        return checksum.getValue();
    }

    /** Where to start reading: at the checkpoint's own record if the log still has it, so that it can be compared. */
    static long replayStart(@Nullable Checkpoint checkpoint, UUID logId, RecordLog.Bounds bounds) {
        if (checkpoint != null && !checkpoint.topicId().equals(logId.toString())) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "its data comes from the log %s, but this log is %s. Start it with the Kafka that it was written with",
                    checkpoint.topicId(), logId);
        }
        long needed = checkpoint == null ? 0 : checkpoint.offset() + 1;
        if (bounds.end() < needed) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "it has applied %d records, but the log holds only %d: Kafka has lost acknowledged writes",
                    needed, bounds.end());
        }
        if (bounds.start() > needed) {
            throw new LogTrimmedException(needed, bounds.start());
        }
        return Math.max(bounds.start(), needed - 1);
    }

    static void checkSame(Checkpoint checkpoint, LogRecord record) {
        if (record.offset() != checkpoint.offset() || checksum(record) != checkpoint.recordChecksum()) {
            throw ErrorCode.UNAVAILABLE.exception(
                    "the log's record at offset %d is not the one that it applied: the log has been rewritten",
                    checkpoint.offset());
        }
    }
}
