package io.manto.storage.store;

import org.jspecify.annotations.Nullable;

/**
 * A write buffer that waits for its flush.
 *
 * @param checkpoint where it ends in the log; null if it was spilled in the middle of a record
 * @param retention what may be dropped as of that checkpoint
 */
record FrozenBuffer(BufferView view, @Nullable Checkpoint checkpoint, Retention retention) {}
