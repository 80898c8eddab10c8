package io.manto.storage.store;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** What lies under the write buffer, newest first. It keeps its runs open until its last reference is released. */
final class Layers {
    final List<FrozenBuffer> frozen;
    final List<Run> runs;
    private final AtomicInteger references = new AtomicInteger(1);

    Layers(List<FrozenBuffer> frozen, List<Run> runs) {
        this.frozen = List.copyOf(frozen);
        this.runs = List.copyOf(runs);
        runs.forEach(Run::retain);
    }

    /** Fails if the last reference has gone, which means that newer layers have taken the place of these. */
    boolean tryRetain() {
        for (int count = references.get(); count > 0; count = references.get()) {
            if (references.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            runs.forEach(Run::release);
        }
    }
}
