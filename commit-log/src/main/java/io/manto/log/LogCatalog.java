package io.manto.log;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.manto.core.bytes.Bytes;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.core.schema.SchemaCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the schema log from its start. A record is a change, or is empty and serves as a barrier. The scheduler owns
 * all state but {@link #current}, and calls the listeners.
 */
public final class LogCatalog implements Catalog, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LogCatalog.class);
    private static final long RETRY_MILLIS = 1000;

    private final RecordLog log;
    private final Scheduler scheduler;
    private final SchemaHistory history = new SchemaHistory();
    private final List<Consumer<Schema>> listeners = new ArrayList<>();
    private final List<Wait<?>> waits = new ArrayList<>();
    private String lastComplaint = "";

    // Guarded by this.
    private RecordLog.@Nullable Reader reader;
    private boolean closed;

    private volatile Schema current = Schema.EMPTY;
    private volatile long nextOffset;

    private LogCatalog(RecordLog log, Scheduler scheduler) {
        this.log = log;
        this.scheduler = scheduler;
    }

    /** Starts to read. {@link #refresh} tells when it has caught up. */
    public static LogCatalog follow(RecordLog log, Scheduler scheduler) {
        LogCatalog catalog = new LogCatalog(log, scheduler);
        catalog.openReader();
        return catalog;
    }

    @Override
    public Schema current() {
        return current;
    }

    @Override
    public CompletableFuture<Schema> at(long version) {
        Schema schema = current;
        return schema.version() == version
                ? completedFuture(schema)
                : when(() -> current.version() >= version, () -> history.at(version));
    }

    @Override
    public CompletableFuture<Schema> refresh() {
        long end = log.acknowledgedEnd();
        return end == RecordLog.UNKNOWN
                ? log.append(Bytes.EMPTY).thenCompose(offset -> readUpTo(offset + 1))
                : readUpTo(end);
    }

    @Override
    public CompletableFuture<Boolean> propose(SchemaChange change) {
        return log.append(SchemaCodec.encode(change))
                .thenCompose(offset -> when(() -> nextOffset > offset, () -> history.tookEffect(offset, change)));
    }

    @Override
    public void subscribe(Consumer<Schema> listener) {
        scheduler.execute(() -> {
            listeners.add(listener);
            tell(listener);
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        closeReader();
    }

    private CompletableFuture<Schema> readUpTo(long end) {
        return nextOffset >= end ? completedFuture(current) : when(() -> nextOffset >= end, this::current);
    }

    private <T> CompletableFuture<T> when(BooleanSupplier ready, Supplier<T> answer) {
        Wait<T> wait = new Wait<>(ready, answer, new CompletableFuture<>());
        scheduler.execute(() -> {
            if (!wait.settle(null)) {
                waits.add(wait);
            }
        });
        return wait.result();
    }

    private synchronized void openReader() {
        if (!closed) {
            reader = log.read(nextOffset);
            readOn(reader);
        }
    }

    private synchronized void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    private void readOn(RecordLog.Reader from) {
        Futures.whenDone(
                from.next().thenAcceptAsync(records -> records.forEach(this::apply), scheduler),
                applied -> readOn(from),
                cause -> scheduler.execute(() -> retry(cause)));
    }

    private void apply(LogRecord record) {
        if (record.payload().length > 0 && history.apply(record.offset(), SchemaCodec.decode(record.payload()))) {
            current = history.latest();
            listeners.forEach(this::tell);
        }
        nextOffset = record.offset() + 1;
        lastComplaint = "";
        waits.removeIf(wait -> wait.settle(null));
    }

    private void tell(Consumer<Schema> listener) {
        try {
            listener.accept(current);
        } catch (RuntimeException e) {
            LOG.error("A listener failed at schema version {}", current.version(), e);
        }
    }

    /** Kafka may refuse a login only for a while. A record that cannot be read fails every attempt, and is never skipped. */
    private void retry(MantoException cause) {
        if (!cause.getMessage().equals(lastComplaint)) {
            lastComplaint = cause.getMessage();
            LOG.error("Cannot follow the schema log past offset {}, and will try again: {}", nextOffset, lastComplaint);
        }
        waits.removeIf(wait -> wait.settle(cause));
        closeReader();
        scheduler.schedule(RETRY_MILLIS, this::openReader);
    }

    private record Wait<T>(BooleanSupplier ready, Supplier<T> answer, CompletableFuture<T> result) {
        /** True once it needs no more looking after. */
        boolean settle(@Nullable MantoException failure) {
            if (ready.getAsBoolean()) {
                result.complete(answer.get());
            } else if (failure != null) {
                result.completeExceptionally(failure);
            }
            return result.isDone();
        }
    }
}
