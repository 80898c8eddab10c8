package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND: each part in turn seeks to where the last one landed, so the work follows the sparsest part. */
final class Leapfrog implements Candidates {
    private final List<Candidates> parts;
    private final Direction direction;
    private final Work work;

    Leapfrog(List<Candidates> parts, Direction direction, Work work) {
        this.parts = parts;
        this.direction = direction;
        this.work = work;
    }

    @Override
    public byte @Nullable [] seek(byte[] from) {
        byte[] cut = from;
        byte[] narrowest = Bytes.EMPTY;
        for (int agreed = 0, turn = 0; agreed < parts.size(); agreed++, turn = (turn + 1) % parts.size()) {
            byte[] candidate = parts.get(turn).seek(cut);
            if (candidate == null) {
                return null;
            }
            byte[] reached = direction.before(candidate);
            if (direction.compare(reached, cut) > 0) {
                if (work.isSpent()) {
                    // Nothing before it matches, so the read can test this one and end its page there.
                    return candidate;
                }
                cut = reached;
                narrowest = candidate;
                agreed = 0;
            } else if (candidate.length > narrowest.length) {
                narrowest = candidate;
            }
        }
        return narrowest;
    }
}
