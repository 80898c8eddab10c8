package io.manto.storage.store;

import static com.google.common.base.Preconditions.checkState;

import io.manto.core.bytes.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An ordered map from bytes to bytes, in unsigned order.
 *
 * <p>A write passes three stages. The writer sees it at once, readers see it after {@link #publish}, and it survives a
 * restart once a {@link #checkpoint} after it has reached the disk. The store keeps no log: after a restart the caller
 * replays its own from {@link #durableCheckpoint}.
 *
 * <p>The methods from {@link #get} to {@link #close} are for the one thread that writes, and the rest for any thread.
 * Damage and failed writes throw {@link StoreException}, those of the background at the writer's next checkpoint.
 */
public final class Store implements AutoCloseable {
    /** Beyond this many, the writer stops to flush one itself. */
    private static final int MAX_FROZEN_BUFFERS = 2;
    // The numbers of runs at which pressure starts, and is full.
    private static final int CALM_RUNS = 20;
    private static final int MAX_RUNS = 40;

    private final StoreOptions options;
    private final RunFiles files;
    private final LayerStack stack;
    private final Catalog catalog;
    private final Maintenance maintenance;
    /** A record that fills the buffer this far is not allowed to finish in memory. */
    private final long spillBytes;

    private WriteBuffer buffer;
    private Retention retention = Retention.EVERYTHING;
    private @Nullable Checkpoint checkpoint;
    private boolean hasWrittenSinceCheckpoint;
    private boolean hasSpilled;
    /** Whether the last checkpoint and retention have been handed to the background. */
    private boolean isFrozen = true;

    private boolean isIdle;
    private volatile double bufferFill;

    private Store(StoreDirectory directory, StoreOptions options) {
        Manifest manifest = directory.recover();
        this.options = options;
        spillBytes = options.bufferBytes() * 3L / 2;
        files = new RunFiles(directory, options);
        buffer = new WriteBuffer(options.bufferBytes(), new Gaps());
        stack = new LayerStack(buffer.view(), openRuns(manifest, files), options.keyShape());
        catalog = new Catalog(directory, manifest, stack);
        maintenance = new Maintenance(stack, catalog, files, options);
        checkpoint = manifest.checkpoint();
    }

    /** Opens the store in this directory, or starts an empty one. No other store may have the directory open. */
    public static Store open(Path directory, StoreOptions options) {
        return new Store(new StoreDirectory(directory, new DurableFiles(options.fsync())), options);
    }

    /** Deletes a store that is not open, if there is one. */
    public static void erase(Path directory) {
        StoreDirectory files = new StoreDirectory(directory, new DurableFiles(false));
        files.incoming().erase();
        files.erase();
    }

    public byte @Nullable [] get(byte[] key) {
        try (Snapshot draft = draft()) {
            return draft.get(key);
        }
    }

    public void put(byte[] key, byte[] value) {
        write(key, value, Flags.NONE);
    }

    /** A put of a key that is known to be absent. A later delete then cancels it and leaves no tombstone. */
    public void insert(byte[] key, byte[] value) {
        write(key, value, Flags.FRESH);
    }

    /** A put of an entry that {@link #get} finds and cursors pass over. */
    public void putUnlisted(byte[] key, byte[] value) {
        write(key, value, Flags.UNLISTED);
    }

    public void delete(byte[] key) {
        write(key, Bytes.EMPTY, Flags.DELETED);
    }

    /** All that has been written so far, published or not. Later writes neither show in it nor disturb its cursors. */
    public Snapshot draft() {
        buffer.confirmGaps(stack);
        return stack.draft(buffer.view());
    }

    /** Shows readers everything written so far, at once. */
    public void publish() {
        buffer.confirmGaps(stack);
        stack.publish(buffer.view());
    }

    /** Publishes, and marks a state that a restart may return to. Cheap: it is flushed only if the buffer is full. */
    public void checkpoint(Checkpoint reached) {
        maintenance.checkHealthy();
        checkpoint = reached;
        hasWrittenSinceCheckpoint = false;
        isFrozen = false;
        isIdle = false;
        publish();
        if (hasSpilled || buffer.bytes() >= options.bufferBytes()) {
            freeze(reached);
        }
        bufferFill = (double) buffer.bytes() / options.bufferBytes();
    }

    /** Says what merges may drop. Takes effect when the next checkpoint is durable, so that a replay misses nothing. */
    public void retain(Retention newRetention) {
        retention = newRetention;
        isFrozen = false;
        isIdle = false;
    }

    /**
     * Call between records, after a second or so without writes. It flushes the last checkpoint and reclaims space, in
     * the background, and costs nothing if there is no news.
     */
    public void idle() {
        maintenance.checkHealthy();
        if (!hasWrittenSinceCheckpoint) {
            // Readers may have come upon gaps.
            publish();
        }
        if (!isIdle && !hasWrittenSinceCheckpoint) {
            isIdle = true;
            freezeCheckpoint();
            maintenance.request(true);
        }
    }

    /** Makes the last checkpoint durable before it returns. Nothing may have been written since that checkpoint. */
    public void flush() {
        checkState(!hasWrittenSinceCheckpoint, "A store can be flushed only at a checkpoint");
        freezeCheckpoint();
        maintenance.flushDownTo(0);
    }

    /** Stops as a crash would, without a flush. Open snapshots stay readable. */
    @Override
    public void close() {
        maintenance.close();
        files.close();
    }

    /** What was last published. */
    public Snapshot snapshot() {
        return stack.snapshot();
    }

    /** The state that a restart would return to; empty for a new store. */
    public Optional<Checkpoint> durableCheckpoint() {
        return catalog.checkpoint();
    }

    /** The durable state. A {@link #flush} first brings it up to date. */
    public StoreExport export() {
        return catalog.export();
    }

    /** From 0, while flushes and merges keep up, to 1, when clients should stop writing. */
    public double pressure() {
        Layers layers = stack.current();
        double byBuffers = layers.frozen.size() < MAX_FROZEN_BUFFERS ? 0 : bufferFill;
        double byRuns = (double) (layers.runs.size() - CALM_RUNS) / (MAX_RUNS - CALM_RUNS);
        return Math.min(1, Math.max(byBuffers, byRuns));
    }

    /** Has every part of every run checked again before it is next used. */
    public void recheck() {
        stack.current().runs.forEach(Run::recheck);
    }

    public int runCount() {
        return stack.current().runs.size();
    }

    /** The size of the runs' files. */
    public long diskBytes() {
        return stack.current().runs.stream()
                .mapToLong(run -> run.name().seal().fileBytes())
                .sum();
    }

    private void write(byte[] key, byte[] value, int flags) {
        buffer.write(key, value, flags);
        hasWrittenSinceCheckpoint = true;
        if (buffer.bytes() >= spillBytes) {
            freeze(null);
        }
    }

    private void freezeCheckpoint() {
        if (!isFrozen && checkpoint != null) {
            freeze(checkpoint);
        }
    }

    /** Starts a new buffer: at a checkpoint or, without one, as a spill that readers and the manifest do not see. */
    private void freeze(@Nullable Checkpoint reached) {
        maintenance.flushDownTo(MAX_FROZEN_BUFFERS - 1);
        stack.push(new FrozenBuffer(buffer.view(), reached, retention));
        buffer = new WriteBuffer(options.bufferBytes(), buffer.gaps());
        bufferFill = 0;
        hasSpilled = reached == null;
        isFrozen = reached != null;
        if (reached != null) {
            publish();
        }
        maintenance.request(isIdle);
    }

    private static List<Run> openRuns(Manifest manifest, RunFiles files) {
        List<Run> runs = new ArrayList<>();
        try {
            manifest.runs().forEach(run -> runs.add(files.open(run)));
            return runs;
        } catch (StoreException e) {
            runs.forEach(Run::unmap);
            throw e;
        }
    }
}
