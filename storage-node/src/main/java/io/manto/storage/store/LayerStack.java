package io.manto.storage.store;

import com.google.common.collect.ImmutableList;
import io.manto.core.error.ErrorCode;
import java.util.List;

/**
 * The layers as the writer sees them, and as readers do. The two differ only while a record is half applied. The lock
 * is held to swap a few references, never for I/O, and readers do not take it.
 */
final class LayerStack {
    private record Published(BufferView buffer, Layers layers) {}

    private final KeyShape shape;
    // Each holds one reference to its layers.
    private volatile Layers current;
    private volatile Published published;
    /** Whether the current layers hold writes that readers must not see. */
    private boolean isAheadOfReaders;

    private volatile boolean closed;

    LayerStack(BufferView buffer, List<Run> runs, KeyShape shape) {
        this.shape = shape;
        current = new Layers(List.of(), runs);
        published = new Published(buffer, new Layers(List.of(), runs));
    }

    /** For a look at its sizes and buffers. Reading its runs takes a reference. */
    Layers current() {
        return current;
    }

    Snapshot snapshot() {
        while (!closed) {
            Published state = published;
            if (state.layers.tryRetain()) {
                return new Snapshot(state.buffer, state.layers, shape);
            }
        }
        throw closedException();
    }

    Snapshot draft(BufferView buffer) {
        while (!closed) {
            Layers layers = current;
            if (layers.tryRetain()) {
                return new Snapshot(buffer, layers, shape);
            }
        }
        throw closedException();
    }

    synchronized void publish(BufferView buffer) {
        if (closed || !current.tryRetain()) {
            throw closedException();
        }
        Layers old = published.layers;
        published = new Published(buffer, current);
        isAheadOfReaders = false;
        old.release();
    }

    /** Readers keep the layers that they have until the next {@link #publish}. */
    synchronized void push(FrozenBuffer buffer) {
        if (closed) {
            throw closedException();
        }
        isAheadOfReaders = true;
        replace(
                ImmutableList.<FrozenBuffer>builder()
                        .add(buffer)
                        .addAll(current.frozen)
                        .build(),
                current.runs);
    }

    /** Replaces the oldest frozen buffer with the run that it became. */
    synchronized void flushed(List<Run> runs) {
        replace(current.frozen.subList(0, current.frozen.size() - 1), runs);
    }

    synchronized void merged(List<Run> runs) {
        replace(current.frozen, runs);
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            current.release();
            published.layers.release();
        }
    }

    private void replace(List<FrozenBuffer> frozen, List<Run> runs) {
        Layers old = current;
        current = new Layers(frozen, runs);
        if (!isAheadOfReaders) {
            publish(published.buffer);
        }
        old.release();
    }

    private static RuntimeException closedException() {
        return ErrorCode.UNAVAILABLE.exception("The shard's store is closed");
    }
}
