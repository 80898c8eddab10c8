package io.manto.storage.shard;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Outcome;
import io.manto.core.row.Cell;
import io.manto.core.row.Row;
import org.jspecify.annotations.Nullable;

/** The latest outcomes, as many as fit a fixed amount of memory. Any thread may use it. */
final class Outcomes {
    private static final long TOTAL_BYTES = 32 << 20;
    private static final int OUTCOME_BYTES = 512;
    private static final int CELL_BYTES = 96;

    private final Cache<LogPosition, Outcome> latest = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(TOTAL_BYTES)
            .weigher((LogPosition position, Outcome outcome) -> weight(outcome))
            .build();

    void remember(LogPosition position, Outcome outcome) {
        latest.put(position, outcome);
    }

    @Nullable
    Outcome find(LogPosition position) {
        return latest.getIfPresent(position);
    }

    private static int weight(Outcome outcome) {
        long bytes = OUTCOME_BYTES;
        if (outcome instanceof Outcome.NotApplied notApplied) {
            for (Row row : notApplied.rows()) {
                for (Cell cell : row.cells()) {
                    byte[] value = cell.value();
                    bytes += CELL_BYTES + (value == null ? 0 : value.length);
                }
            }
        }
        // One huge outcome must neither be dropped at once nor push out all the others.
        return (int) Math.min(bytes, TOTAL_BYTES / 2);
    }
}
