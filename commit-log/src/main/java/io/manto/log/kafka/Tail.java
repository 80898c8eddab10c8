package io.manto.log.kafka;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.manto.log.LogRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The acknowledged records that no reader has taken yet, in a process that is its log's only writer. They have no gaps,
 * and end where the acknowledged log ends. This only saves a trip: whatever is not here is in Kafka.
 */
final class Tail {
    private final long capacityBytes;

    @GuardedBy("this")
    private final Deque<LogRecord> records = new ArrayDeque<>();

    @GuardedBy("this")
    private final Deque<CompletableFuture<List<LogRecord>>> readersAtEnd = new ArrayDeque<>();

    @GuardedBy("this")
    private long bytes;

    private volatile long end;

    Tail(long end, long capacityBytes) {
        this.end = end;
        this.capacityBytes = capacityBytes;
    }

    long end() {
        return end;
    }

    /** Records are added in the order of their offsets, by one thread. */
    void add(LogRecord record) {
        List<CompletableFuture<List<LogRecord>>> readers;
        boolean isNext;
        synchronized (this) {
            // If it is not, an append that failed has landed after all, and only Kafka knows what it held.
            isNext = record.offset() == end;
            end = Math.max(end, record.offset() + 1);
            readers = List.copyOf(readersAtEnd);
            readersAtEnd.clear();
            if (!isNext || !readers.isEmpty()) {
                records.clear();
                bytes = 0;
            }
            if (readers.isEmpty() && record.offset() + 1 == end) {
                keep(record);
            }
        }
        List<LogRecord> news = isNext ? List.of(record) : List.of();
        readers.forEach(reader -> reader.complete(news));
    }

    /** The records from the offset on, once there are any; or none, if the reader must fetch them from Kafka. */
    synchronized CompletableFuture<List<LogRecord>> take(long offset) {
        if (offset == end) {
            CompletableFuture<List<LogRecord>> next = new CompletableFuture<>();
            readersAtEnd.add(next);
            return next;
        }
        List<LogRecord> taken = new ArrayList<>();
        if (offset < end && offset >= end - records.size()) {
            for (LogRecord record : records) {
                if (record.offset() >= offset) {
                    taken.add(record);
                }
            }
            records.clear();
            bytes = 0;
        }
        return CompletableFuture.completedFuture(taken);
    }

    @GuardedBy("this")
    private void keep(LogRecord record) {
        records.add(record);
        bytes += weight(record);
        while (bytes > capacityBytes) {
            bytes -= weight(records.remove());
        }
    }

    private static int weight(LogRecord record) {
        return record.payload().length + 64;
    }
}
