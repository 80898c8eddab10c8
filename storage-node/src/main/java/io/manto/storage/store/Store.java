package io.manto.storage.store;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An ordered map from bytes to bytes, in unsigned order. Open one with {@code Store.open(directory, options)}.
 *
 * <p>A write passes three stages. The writer sees it at once, readers see it after {@link #publish}, and it survives a
 * restart once a {@link #checkpoint} after it has reached the disk. The store keeps no log: after a restart the caller
 * replays its own from {@link #durableCheckpoint}.
 */
public interface Store extends AutoCloseable {
    // The writer's thread.

    byte @Nullable [] get(byte[] key);

    void put(byte[] key, byte[] value);

    /** A put of a key that is known to be absent. A later delete then cancels it and leaves no tombstone. */
    void insert(byte[] key, byte[] value);

    void delete(byte[] key);

    /** All that has been written so far, published or not. Later writes neither show in it nor disturb its cursors. */
    Snapshot draft();

    /** Shows readers everything written so far, at once. */
    void publish();

    /** Publishes, and marks a state that a restart may return to. Cheap: it is flushed only if the buffer is full. */
    void checkpoint(Checkpoint checkpoint);

    /** Says what merges may drop. Takes effect when the next checkpoint is durable, so that a replay misses nothing. */
    void retain(Retention retention);

    /** Call after a second or so without writes: flushes the last checkpoint and reclaims space, in the background. */
    void idle();

    /** Makes the last checkpoint durable before it returns. Nothing may have been written since that checkpoint. */
    void flush();

    // Any thread.

    /** What was last published. */
    Snapshot snapshot();

    /** The state that a restart would return to; empty for a new store. */
    Optional<Checkpoint> durableCheckpoint();

    /** From 0, while flushes and merges keep up, to 1, when clients should stop writing. */
    double pressure();

    /** Stops as a crash would, without a flush. Open snapshots stay readable. */
    @Override
    void close();
}
