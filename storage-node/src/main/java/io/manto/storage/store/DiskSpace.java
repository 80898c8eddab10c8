package io.manto.storage.store;

import java.nio.file.Path;

/**
 * The disk under a store, at one moment. Its last part is a reserve, which only what is already under way may use: the
 * log, flushes, and the merges that give space back.
 */
public record DiskSpace(long freeBytes, long totalBytes) {
    private static final long MAX_RESERVE_BYTES = 512 << 20;

    public static DiskSpace of(Path directory) {
        return new DiskSpace(
                directory.toFile().getUsableSpace(), directory.toFile().getTotalSpace());
    }

    public long reserveBytes() {
        return Math.min(totalBytes / 4, MAX_RESERVE_BYTES);
    }

    /** Whether this many bytes can be written without touching the reserve. */
    public boolean fits(long bytes) {
        return freeBytes - bytes >= reserveBytes();
    }

    boolean isHalfOfReserveGone() {
        return freeBytes < reserveBytes() / 2;
    }
}
