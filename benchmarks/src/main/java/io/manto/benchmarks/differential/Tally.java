package io.manto.benchmarks.differential;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.io.PrintWriter;

/** Counts the verdicts of all rounds, and prints each difference that has no explanation. */
final class Tally {
    private final Multiset<String> verdicts = ConcurrentHashMultiset.create();
    private final PrintWriter out;
    private final boolean verbose;

    Tally(PrintWriter out, boolean verbose) {
        this.out = out;
        this.verbose = verbose;
    }

    void add(long seed, Finding finding) {
        verdicts.add(finding.verdict());
        if (verbose || finding.verdict().equals(Finding.UNEXPLAINED)) {
            out.println("Seed " + seed + " " + finding);
        }
    }

    void finished(long seed) {
        out.println("Seed " + seed + " is done: " + total());
    }

    int unexplained() {
        return verdicts.count(Finding.UNEXPLAINED);
    }

    void summarize() {
        Multisets.copyHighestCountFirst(verdicts)
                .forEachEntry((verdict, count) -> out.printf("%7d  %s%n", count, verdict));
        out.println(total());
    }

    private String total() {
        return verdicts.size() + " statements, " + unexplained() + " unexplained differences";
    }
}
