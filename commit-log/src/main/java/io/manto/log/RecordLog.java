package io.manto.log;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One ordered, durable log of opaque records: a partition of a Kafka topic. */
public interface RecordLog {
    /** Differs if the log is ever made anew. */
    UUID id();

    /** The record's offset, once it is durable. After a failure it may still appear in the log, even much later. */
    CompletableFuture<Long> append(byte[] payload);

    /**
     * An offset above that of every record acknowledged so far, if this process is the log's only writer and so knows it
     * for free. Otherwise {@link #UNKNOWN}, and only an append can tell.
     */
    long acknowledgedEnd();

    long UNKNOWN = -1;

    /** The offsets that the log holds now. A leader that is cut off may report an old end. */
    CompletableFuture<Bounds> bounds();

    Reader read(long offset);

    /** Gives up the records below {@code offset}. */
    CompletableFuture<@Nullable Void> trim(long offset);

    record Bounds(long start, long end) {}

    /** Reads on from an offset, one call at a time. */
    interface Reader extends AutoCloseable {
        /** The next records, once there are any. It rides out outages, and fails only if its offset is not in the log. */
        CompletableFuture<List<LogRecord>> next();

        @Override
        void close();
    }
}
