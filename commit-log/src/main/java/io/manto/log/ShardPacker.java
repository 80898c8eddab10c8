package io.manto.log;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one record of a shard in flight. A command that finds the log idle is sent at once, by its own thread. Those
 * that arrive meanwhile become the next record, sent by the thread that brings the answer. So a lone write waits for
 * nothing, and the cost of an append is shared more widely as the load grows.
 */
final class ShardPacker {
    /** A record ends with the command before the one that would take it past this. */
    static final int RECORD_BYTES = 1 << 20;
    /** Clients' writes are shed while this much waits. */
    static final int WAITING_BYTES = 32 << 20;
    /** About what a waiting command and its request hold besides its bytes. */
    private static final int OVERHEAD_BYTES = 256;

    private final RecordLog log;
    private final LongSupplier clockMicros;
    private final RecentWrites recentWrites;

    @GuardedBy("this")
    private final Queue<Waiting> waiting = new ArrayDeque<>();

    @GuardedBy("this")
    private long waitingBytes;

    @GuardedBy("this")
    private boolean sending;

    ShardPacker(RecordLog log, LongSupplier clockMicros, int footprintSlots) {
        this.log = log;
        this.clockMicros = clockMicros;
        long end = log.acknowledgedEnd();
        this.recentWrites = new RecentWrites(footprintSlots, end == RecordLog.UNKNOWN ? Long.MAX_VALUE : end);
    }

    RecentWrites recentWrites() {
        return recentWrites;
    }

    CompletableFuture<LogPosition> append(Command command, byte[] encoded, long schemaVersion) {
        // The other commands are what drains a backlog, and their senders keep few of them outstanding.
        boolean mayBeShed = command instanceof Command.Write;
        Waiting entry = new Waiting(command, encoded, schemaVersion, new CompletableFuture<>());
        boolean idle;
        synchronized (this) {
            if (mayBeShed && waitingBytes >= WAITING_BYTES) {
                return CompletableFuture.failedFuture(
                        ErrorCode.OVERLOADED.exception("Too many writes are waiting for the log; nothing was written"));
            }
            waiting.add(entry);
            waitingBytes += encoded.length + OVERHEAD_BYTES;
            idle = !sending;
            sending = true;
        }
        if (idle) {
            sendNext();
        }
        return entry.position();
    }

    private void sendNext() {
        List<Waiting> record = takeRecord();
        if (record == null) {
            return;
        }
        Futures.whenDone(
                Futures.attempt(() -> log.append(pack(record))),
                offset -> {
                    record.forEach(entry -> recentWrites.note(entry.command(), offset));
                    // The log works on the next record while this one's callers are told.
                    sendNext();
                    for (int i = 0; i < record.size(); i++) {
                        record.get(i).position().complete(new LogPosition(offset, i));
                    }
                },
                failure -> {
                    sendNext();
                    // It may yet land, so sending it again could apply it twice.
                    MantoException unknown = unknownOutcome(failure);
                    record.forEach(entry -> entry.position().completeExceptionally(unknown));
                });
    }

    private synchronized @Nullable List<Waiting> takeRecord() {
        if (waiting.isEmpty()) {
            sending = false;
            return null;
        }
        List<Waiting> record = new ArrayList<>(waiting.size());
        int bytes = 0;
        do {
            Waiting next = waiting.remove();
            record.add(next);
            bytes += next.encoded().length;
        } while (!waiting.isEmpty() && bytes + waiting.element().encoded().length <= RECORD_BYTES);
        waitingBytes -= bytes + (long) record.size() * OVERHEAD_BYTES;
        return record;
    }

    private byte[] pack(List<Waiting> record) {
        long schemaVersion = 0;
        for (Waiting entry : record) {
            schemaVersion = Math.max(schemaVersion, entry.schemaVersion());
        }
        return CommandBatch.pack(schemaVersion, clockMicros.getAsLong(), Lists.transform(record, Waiting::encoded));
    }

    private static MantoException unknownOutcome(MantoException failure) {
        return new MantoException(
                ErrorCode.WRITE_TIMEOUT, "The write may or may not take effect. " + failure.getMessage(), failure);
    }

    private record Waiting(
            Command command, byte[] encoded, long schemaVersion, CompletableFuture<LogPosition> position) {}
}
