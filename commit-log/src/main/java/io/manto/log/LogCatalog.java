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

    private final RecordLog log;
    private final Scheduler scheduler;
    private final RecordLog.Reader reader;
    private final SchemaHistory history = new SchemaHistory();
    private final List<Consumer<Schema>> listeners = new ArrayList<>();
    private final List<Wait<?>> waits = new ArrayList<>();
    private @Nullable MantoException failure;

    private volatile Schema current = Schema.EMPTY;
    private volatile long nextOffset;

    private LogCatalog(RecordLog log, Scheduler scheduler) {
        this.log = log;
        this.scheduler = scheduler;
        this.reader = log.read(0);
    }

    /** Starts to read. {@link #refresh} tells when it has caught up. */
    public static LogCatalog follow(RecordLog log, Scheduler scheduler) {
        LogCatalog catalog = new LogCatalog(log, scheduler);
        catalog.readOn();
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
    public void close() {
        reader.close();
    }

    private CompletableFuture<Schema> readUpTo(long end) {
        return nextOffset >= end ? completedFuture(current) : when(() -> nextOffset >= end, this::current);
    }

    private <T> CompletableFuture<T> when(BooleanSupplier ready, Supplier<T> answer) {
        Wait<T> wait = new Wait<>(ready, answer, new CompletableFuture<>());
        scheduler.execute(() -> {
            if (!wait.settle(failure)) {
                waits.add(wait);
            }
        });
        return wait.result();
    }

    private void readOn() {
        Futures.whenDone(
                reader.next().thenAcceptAsync(records -> records.forEach(this::apply), scheduler),
                applied -> readOn(),
                cause -> scheduler.execute(() -> stop(cause)));
    }

    private void apply(LogRecord record) {
        if (record.payload().length > 0 && history.apply(record.offset(), SchemaCodec.decode(record.payload()))) {
            current = history.latest();
            listeners.forEach(this::tell);
        }
        nextOffset = record.offset() + 1;
        waits.removeIf(wait -> wait.settle(null));
    }

    private void tell(Consumer<Schema> listener) {
        try {
            listener.accept(current);
        } catch (RuntimeException e) {
            LOG.error("A listener failed at schema version {}", current.version(), e);
        }
    }

    private void stop(MantoException cause) {
        LOG.error("Cannot follow the schema log past offset {}: {}", nextOffset, cause.getMessage());
        failure = cause;
        waits.removeIf(wait -> wait.settle(cause));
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
