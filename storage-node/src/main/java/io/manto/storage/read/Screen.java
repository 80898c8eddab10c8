package io.manto.storage.read;

import io.manto.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Rules out entries of an ordering index by the candidates of other indexes, so that their rows need not be fetched. To
 * probe for each entry would cost as much as the fetch. So a batch is put in key order, and joined in one pass.
 */
final class Screen {
    private static final int MAX_BATCH = 4096;

    private final Supplier<Candidates> others;
    private final Direction direction;
    private final int batchSize;

    Screen(Supplier<Candidates> others, Direction direction, long batchSize) {
        this.others = others;
        this.direction = direction;
        this.batchSize = (int) Math.min(batchSize, MAX_BATCH);
    }

    int batchSize() {
        return batchSize;
    }

    void apply(List<OrderedEntries.Entry> batch) {
        List<OrderedEntries.Entry> byKey = new ArrayList<>(batch);
        byKey.sort((first, second) -> direction.compare(first.candidate(), second.candidate()));
        Candidates candidates = others.get();
        byte[] other = candidates.seek(direction.before(byKey.get(0).candidate()));
        for (OrderedEntries.Entry entry : byKey) {
            byte[] cut = direction.before(entry.candidate());
            if (other != null && direction.isBehind(other, cut)) {
                other = candidates.seek(cut);
            }
            if (other == null || !overlap(entry.candidate(), other)) {
                entry.ruleOut();
            }
        }
    }

    private static boolean overlap(byte[] first, byte[] second) {
        return first.length > second.length ? Bytes.startsWith(first, second) : Bytes.startsWith(second, first);
    }
}
