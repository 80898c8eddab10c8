package io.manto.core.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shard's answer, and the work that it took.
 *
 * @param resumeAfter null if the shard has no more. Otherwise it stopped at the limit, or at its bound on bytes or work
 *     (perhaps with no rows), and has given everything up to and with this position.
 * @param partials the state of each of the request's aggregates
 */
public record ReadResult(
        List<FoundRow> rows, byte @Nullable [] resumeAfter, List<byte[]> partials, long entriesRead, long rowsRead) {}
