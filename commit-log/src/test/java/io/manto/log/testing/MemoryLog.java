package io.manto.log.testing;

import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A log in memory, as unreliable as it is told to be. Its scheduler plays the broker, and may be a real thread. */
public final class MemoryLog implements RecordLog {
    private static final int LATEST_MILLIS = 2000;
    private static final int RECORDS_PER_READ = 8;

    private final Scheduler broker;
    private final Random random;
    private final UUID id;
    private final List<LogRecord> records = new CopyOnWriteArrayList<>();
    private final List<Runnable> waitingReads = new ArrayList<>();
    private long start;

    private volatile Faults faults = Faults.NONE;
    private volatile boolean soleWriter = true;
    private volatile long acknowledgedEnd;
    private volatile boolean refusingReads;

    public MemoryLog(Scheduler broker, Random random) {
        this.broker = broker;
        this.random = random;
        id = new UUID(random.nextLong(), random.nextLong());
    }

    public void setFaults(Faults faults) {
        this.faults = faults;
    }

    /** True at first, as in the embedded mode. If false, {@link #acknowledgedEnd} is unknown, as in a cluster. */
    public void setSoleWriter(boolean soleWriter) {
        this.soleWriter = soleWriter;
    }

    /** While it is true, readers fail as they do when Kafka refuses their login. */
    public void setRefusingReads(boolean refusingReads) {
        this.refusingReads = refusingReads;
    }

    /** All that ever entered the log, trimmed or not. */
    public List<LogRecord> records() {
        return List.copyOf(records);
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public CompletableFuture<Long> append(byte[] payload) {
        CompletableFuture<Long> answer = new CompletableFuture<>();
        Faults chances = faults;
        afterDelay(() -> {
            double dice = random.nextDouble();
            if (dice >= chances.lost() + chances.unacknowledged() + chances.late()) {
                long offset = land(payload);
                afterDelay(() -> acknowledge(offset, answer));
                return;
            }
            if (dice < chances.unacknowledged()) {
                land(payload);
            } else if (dice < chances.unacknowledged() + chances.late()) {
                broker.schedule(random.nextInt(LATEST_MILLIS), () -> land(payload));
            }
            afterDelay(() -> answer.completeExceptionally(ErrorCode.WRITE_TIMEOUT.exception("A simulated failure")));
        });
        return answer;
    }

    @Override
    public long acknowledgedEnd() {
        return soleWriter ? acknowledgedEnd : UNKNOWN;
    }

    @Override
    public CompletableFuture<Bounds> bounds() {
        return CompletableFuture.supplyAsync(() -> new Bounds(start, records.size()), broker);
    }

    @Override
    public Reader read(long offset) {
        return new MemoryReader(offset);
    }

    @Override
    public CompletableFuture<@Nullable Void> trim(long offset) {
        return Futures.done().thenRunAsync(() -> start = Math.max(start, Math.min(offset, records.size())), broker);
    }

    private long land(byte[] payload) {
        long offset = records.size();
        records.add(new LogRecord(offset, broker.nowMicros() / 1000, payload));
        waitingReads.forEach(this::afterDelay);
        waitingReads.clear();
        return offset;
    }

    private void acknowledge(long offset, CompletableFuture<Long> answer) {
        acknowledgedEnd = Math.max(acknowledgedEnd, offset + 1);
        answer.complete(offset);
    }

    private void afterDelay(Runnable task) {
        int most = faults.delayMillis();
        if (most == 0) {
            broker.execute(task);
        } else {
            broker.schedule(random.nextInt(most + 1), task);
        }
    }

    private final class MemoryReader implements Reader {
        private long position;
        private volatile boolean closed;

        MemoryReader(long position) {
            this.position = position;
        }

        @Override
        public CompletableFuture<List<LogRecord>> next() {
            CompletableFuture<List<LogRecord>> next = new CompletableFuture<>();
            afterDelay(() -> serve(next));
            return next;
        }

        @Override
        public void close() {
            closed = true;
        }

        private void serve(CompletableFuture<List<LogRecord>> next) {
            if (closed) {
                return;
            }
            if (refusingReads) {
                next.completeExceptionally(ErrorCode.READ_FAILURE.exception("A simulated refusal"));
                return;
            }
            if (position < start || position > records.size()) {
                next.completeExceptionally(ErrorCode.READ_FAILURE.exception("Offset %d is not in the log", position));
            } else if (position == records.size()) {
                waitingReads.add(() -> serve(next));
            } else {
                int from = (int) position;
                position = Math.min(records.size(), from + 1L + random.nextInt(RECORDS_PER_READ));
                next.complete(List.copyOf(records.subList(from, (int) position)));
            }
        }
    }
}
