package io.manto.log.kafka;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads from the {@link Tail}, and from Kafka only while it is catching up. */
final class TailReader implements RecordLog.Reader {
    private final Tail tail;
    private final LongFunction<RecordLog.Reader> fetchFrom;

    @GuardedBy("this")
    private RecordLog.@Nullable Reader fetcher;

    @GuardedBy("this")
    private boolean closed;

    private volatile long position;

    TailReader(Tail tail, LongFunction<RecordLog.Reader> fetchFrom, long offset) {
        this.tail = tail;
        this.fetchFrom = fetchFrom;
        this.position = offset;
    }

    @Override
    public CompletableFuture<List<LogRecord>> next() {
        return tail.take(position).thenCompose(records -> {
            if (records.isEmpty()) {
                return fetch().thenApply(this::advance);
            }
            stopFetching();
            return completedFuture(advance(records));
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        stopFetching();
    }

    private List<LogRecord> advance(List<LogRecord> records) {
        position = records.get(records.size() - 1).offset() + 1;
        return records;
    }

    private synchronized CompletableFuture<List<LogRecord>> fetch() {
        if (closed) {
            return new CompletableFuture<>();
        }
        if (fetcher == null) {
            fetcher = fetchFrom.apply(position);
        }
        return fetcher.next();
    }

    private synchronized void stopFetching() {
        if (fetcher != null) {
            fetcher.close();
            fetcher = null;
        }
    }
}
