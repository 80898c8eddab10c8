package io.manto.storage.store;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Flushes and merges, as one task at a time on the background executor. A long merge pauses for flushes and for merges
 * of newer runs, so it holds up neither. A writer that cannot wait flushes on its own thread, and so never depends on
 * the executor.
 */
final class Maintenance {
    // The shares of garbage that are worth a merge.
    private static final double GARBAGE_WHEN_BUSY = 0.5;
    private static final double GARBAGE_WHEN_IDLE = 0.2;

    private final LayerStack stack;
    private final Catalog catalog;
    private final RunFiles files;
    private final StoreOptions options;
    private final AtomicInteger requests = new AtomicInteger();
    private final Object taskLock = new Object();
    private final Object flushLock = new Object();
    private volatile boolean isIdle;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;

    Maintenance(LayerStack stack, Catalog catalog, RunFiles files, StoreOptions options) {
        this.stack = stack;
        this.catalog = catalog;
        this.files = files;
        this.options = options;
    }

    void request(boolean idle) {
        isIdle = idle;
        if (requests.getAndIncrement() == 0) {
            options.background().execute(this::work);
        }
    }

    /** Flushes on the caller's thread until at most this many frozen buffers are left. */
    void flushDownTo(int limit) {
        while (stack.current().frozen.size() > limit) {
            synchronized (flushLock) {
                checkHealthy();
                List<FrozenBuffer> frozen = stack.current().frozen;
                if (frozen.size() > limit) {
                    flush(frozen.get(frozen.size() - 1));
                }
            }
        }
    }

    void checkHealthy() {
        Throwable cause = failure;
        if (cause != null) {
            throw new StoreException("The store has stopped. " + cause.getMessage(), cause);
        }
    }

    /** Gives up the merge in hand, and waits until the files are left alone. */
    void close() {
        closed = true;
        synchronized (taskLock) {
            catalog.close();
        }
    }

    private void work() {
        synchronized (taskLock) {
            try {
                for (int seen = requests.get(); seen > 0; seen = requests.addAndGet(-seen)) {
                    do {
                        catchUp(null);
                    } while (reclaim());
                }
            } catch (RuntimeException | Error e) {
                // The writer reports it. Requests stay above zero, so no task follows this one.
                if (!closed && failure == null) {
                    failure = e;
                }
            }
        }
    }

    /** Does all that is urgent, leaving alone the run that is being merged and all older ones. */
    private void catchUp(@Nullable Run busy) {
        while (true) {
            checkOpen();
            flushDownTo(Math.max(0, stack.current().frozen.size() - 1));
            Catalog.Runs runs = catalog.runs();
            List<Run> free =
                    busy == null ? runs.all() : runs.all().subList(0, runs.all().indexOf(busy));
            int spilled = Math.min(runs.spilled(), free.size());
            boolean merged = mergeBySize(free.subList(0, spilled)) || mergeBySize(free.subList(spilled, free.size()));
            if (!merged && stack.current().frozen.isEmpty()) {
                return;
            }
        }
    }

    /** Such a merge may drop nothing, so it waits until the disk has room for all of its input. */
    private boolean mergeBySize(List<Run> candidates) {
        List<Run> inputs = MergePolicy.bySize(candidates);
        long bytes =
                inputs.stream().mapToLong(run -> run.name().seal().fileBytes()).sum();
        return !inputs.isEmpty() && files.space().fits(bytes) && merge(inputs);
    }

    private boolean reclaim() {
        double share = isIdle ? GARBAGE_WHEN_IDLE : GARBAGE_WHEN_BUSY;
        return merge(MergePolicy.byGarbage(catalog.runs().durable(), catalog.retention(), options.keyShape(), share));
    }

    private void flush(FrozenBuffer buffer) {
        Retention retention = buffer.checkpoint() == null ? catalog.retention() : buffer.retention();
        Merge merge = new Merge(
                List.of(new BufferCursor(buffer.view())), catalog.runs().all().isEmpty(), retention);
        try {
            boolean isEmpty = buffer.view().isEmpty();
            catalog.flushed(buffer, isEmpty ? null : files.create(run -> merge.writeTo(run, this::checkOpen)));
        } catch (StoreException e) {
            failure = e;
            throw e;
        }
    }

    private boolean merge(List<Run> inputs) {
        if (inputs.isEmpty()) {
            return false;
        }
        List<Run> all = catalog.runs().all();
        boolean reachesBottom = inputs.contains(all.get(all.size() - 1));
        // Damage that was copied would get a valid checksum.
        inputs.forEach(Run::recheck);
        Merge merge = new Merge(inputs.stream().map(RunCursor::new).toList(), reachesBottom, catalog.retention());
        try {
            catalog.merged(inputs, files.create(run -> merge.writeTo(run, () -> pause(inputs.get(0)))));
            return true;
        } catch (NoRoom e) {
            return false;
        }
    }

    private void pause(Run busy) {
        if (files.space().isHalfOfReserveGone()) {
            throw new NoRoom();
        }
        catchUp(busy);
    }

    /** Gives up a merge that would fill the disk. The next request tries it again. */
    private static final class NoRoom extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException("The store is closed");
        }
    }
}
