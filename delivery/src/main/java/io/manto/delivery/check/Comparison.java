package io.manto.delivery.check;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.service.DerivedService.Difference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the differences between two sets of facts that come in any order, in bounded memory. A first pass sums their
 * hashes into buckets. If some buckets disagree, a second pass keeps the facts of just those.
 */
final class Comparison {
    private static final int MOST_DIFFERENCES = 100;
    private static final int BUCKETS = 1 << 16;
    private static final int MOST_KEPT_FACTS = 50_000;
    private static final int SHOWN_CHARACTERS = 200;
    private static final HashFunction HASH = Hashing.farmHashFingerprint64();

    private final Audit audit;
    private final Cut cut;
    private final long[] balances = new long[BUCKETS];
    private final int[] sizes = new int[BUCKETS];
    private final Map<Long, Kept> unmatched = new LinkedHashMap<>();
    private final List<Difference> differences = new ArrayList<>();

    private record Kept(long digest, String name, Map<String, String> details) {
        static Kept of(Fact fact) {
            Map<String, String> details = new LinkedHashMap<>();
            fact.details().forEach((part, text) -> details.put(part, shorten(text)));
            details.put("shard", Integer.toString(fact.shard()));
            return new Kept(digestOf(fact), shorten(fact.name()), details);
        }
    }

    private Comparison(Audit audit, Cut cut) {
        this.audit = audit;
        this.cut = cut;
    }

    static CompletableFuture<List<Difference>> run(Audit audit, Cut cut) {
        Comparison comparison = new Comparison(audit, cut);
        return comparison
                .pass(fact -> comparison.weigh(fact, 1), fact -> comparison.weigh(fact, -1))
                .thenCompose(unused -> comparison.examine(comparison.suspects()));
    }

    private CompletableFuture<@Nullable Void> pass(Consumer<Fact> expected, Consumer<Fact> found) {
        return audit.expected(cut, expected).thenCompose(unused -> audit.found(cut, found));
    }

    private void weigh(Fact fact, int sign) {
        int bucket = bucketOf(fact);
        balances[bucket] += sign * digestOf(fact);
        sizes[bucket]++;
    }

    private BitSet suspects() {
        BitSet suspects = new BitSet();
        int chosen = 0;
        long facts = 0;
        for (int bucket = 0; bucket < BUCKETS && chosen < MOST_DIFFERENCES && facts < MOST_KEPT_FACTS; bucket++) {
            if (balances[bucket] != 0) {
                suspects.set(bucket);
                chosen++;
                facts += sizes[bucket];
            }
        }
        return suspects;
    }

    private CompletableFuture<List<Difference>> examine(BitSet suspects) {
        if (suspects.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return pass(among(suspects, fact -> unmatched.put(keyHash(fact), Kept.of(fact))), among(suspects, this::match))
                .thenApply(unused -> {
                    unmatched.values().forEach(missing -> report(Difference.Kind.MISSING, missing, list(missing)));
                    differences.sort(Comparator.comparing(Difference::key));
                    return differences;
                });
    }

    private static Consumer<Fact> among(BitSet buckets, Consumer<Fact> action) {
        return fact -> {
            if (buckets.get(bucketOf(fact))) {
                action.accept(fact);
            }
        };
    }

    private void match(Fact fact) {
        Kept expected = unmatched.remove(keyHash(fact));
        if (expected == null) {
            Kept extra = Kept.of(fact);
            report(Difference.Kind.EXTRA, extra, list(extra));
        } else if (expected.digest() != digestOf(fact)) {
            report(Difference.Kind.DIFFERENT, expected, contrast(expected, Kept.of(fact)));
        }
    }

    private void report(Difference.Kind kind, Kept fact, String detail) {
        if (differences.size() < MOST_DIFFERENCES) {
            differences.add(new Difference(kind, fact.name(), detail));
        }
    }

    private static String list(Kept fact) {
        return Joiner.on(", ").withKeyValueSeparator(": ").join(fact.details());
    }

    private static String contrast(Kept expected, Kept found) {
        return Maps.difference(expected.details(), found.details()).entriesDiffering().entrySet().stream()
                .map(part -> part.getKey() + " should be " + part.getValue().leftValue() + " but is "
                        + part.getValue().rightValue())
                .collect(Collectors.joining("; "));
    }

    /** The hash keeps apart texts that differ only in what is cut off. */
    private static String shorten(String text) {
        return text.length() <= SHOWN_CHARACTERS
                ? text
                : text.substring(0, SHOWN_CHARACTERS) + "... (hash " + HASH.hashUnencodedChars(text) + ')';
    }

    private static long keyHash(Fact fact) {
        return HASH.hashBytes(fact.key()).asLong();
    }

    private static int bucketOf(Fact fact) {
        return (int) keyHash(fact) & (BUCKETS - 1);
    }

    private static long digestOf(Fact fact) {
        ByteWriter whole = new ByteWriter()
                .writeVarint(fact.shard())
                .writeBytes(fact.key())
                .writeRaw(fact.content());
        return HASH.hashBytes(whole.toArray()).asLong();
    }
}
