package io.manto.storage.store;

import java.util.Arrays;
import java.util.List;

/** Chooses neighbouring runs to merge. Runs are given newest first, and an empty choice means that all is well. */
final class MergePolicy {
    private static final int MIN_RUNS = 4;
    private static final double SIZE_RATIO = 1.25;
    private static final int SAMPLES_PER_RUN = 64;

    private MergePolicy() {}

    /**
     * Keeps lookups short. An older run joins the newer ones only once they have about its size together, so the number
     * of runs, and of times that an entry is rewritten, grows with the logarithm of the data.
     */
    static List<Run> bySize(List<Run> runs) {
        for (int first = 0; first + MIN_RUNS <= runs.size(); first++) {
            long bytes = runs.get(first).bytes();
            int end = first + 1;
            while (end < runs.size() && runs.get(end).bytes() <= bytes * SIZE_RATIO) {
                bytes += runs.get(end++).bytes();
            }
            if (end - first >= MIN_RUNS) {
                return runs.subList(first, end);
            }
        }
        return List.of();
    }

    /**
     * Gives space back, where a sample of the bytes shows that a merge would drop at least {@code share} of what it
     * reads. Sampling bytes, not entries, notices a few huge values that were deleted among many small ones.
     */
    static List<Run> byGarbage(List<Run> runs, Retention retention, KeyShape shape, double share) {
        List<Run> choice = List.of();
        double bytes = 0;
        double garbage = 0;
        for (int age = 0; age < runs.size(); age++) {
            Run run = runs.get(age);
            int unwanted = 0;
            int hidden = 0;
            for (int sample = 0; sample < SAMPLES_PER_RUN; sample++) {
                RunCursor entry = run.entryAt(run.bytes() * (2L * sample + 1) / (2 * SAMPLES_PER_RUN));
                if (isUnwanted(entry, retention)) {
                    unwanted++;
                } else if (isHidden(entry, runs.subList(0, age), shape)) {
                    hidden++;
                }
            }
            if (unwanted >= share * SAMPLES_PER_RUN) {
                return List.of(run);
            }
            bytes += (double) run.bytes();
            garbage += (double) run.bytes() * (unwanted + hidden) / SAMPLES_PER_RUN;
            if (garbage >= share * bytes) {
                choice = runs.subList(0, age + 1);
            }
        }
        return choice;
    }

    private static boolean isUnwanted(RunCursor entry, Retention retention) {
        for (Retention.Range range : retention.abandoned()) {
            if (entry.compareTo(range.start()) >= 0 && entry.compareTo(range.end()) < 0) {
                return true;
            }
        }
        return !Flags.isDeleted(entry.flags)
                && retention.expiry().isExpired(entry.key, entry.keyLength, entry.value(), entry.valueLength);
    }

    private static boolean isHidden(RunCursor entry, List<Run> newer, KeyShape shape) {
        return Run.findNewest(newer, Arrays.copyOf(entry.key, entry.keyLength), shape) != null;
    }
}
