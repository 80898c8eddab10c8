package io.manto.storage.store;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.concurrent.Executor;

/**
 * How a store runs.
 *
 * @param bufferBytes the size at which the write buffer is flushed; under load a store holds about three such buffers
 * @param fsync false only where a power cut does not matter, as in tests
 * @param background runs one long task at a time for each store, at once or later, on any thread. A cached pool suits
 */
public record StoreOptions(int bufferBytes, boolean fsync, KeyShape keyShape, Executor background) {
    public static final int MAX_BUFFER_BYTES = 512 << 20;

    public StoreOptions {
        checkArgument(
                bufferBytes > 0 && bufferBytes <= MAX_BUFFER_BYTES,
                "The write buffer must be of 1 to %s bytes, not %s",
                MAX_BUFFER_BYTES,
                bufferBytes);
    }
}
