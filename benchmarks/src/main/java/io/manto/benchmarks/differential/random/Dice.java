package io.manto.benchmarks.differential.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The source of every choice. */
public final class Dice {
    private final Random random;

    public Dice(long seed) {
        // Random's first draws hardly differ between neighbouring seeds.
        random = new Random(new Random(seed).nextLong());
    }

    public boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    /** Both ends included. */
    public int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String oneOf(String... choices) {
        return pick(List.of(choices));
    }

    String maybe(int chance, String text) {
        return percent(chance) ? text : "";
    }

    /** As many as there are, if that is fewer than {@code low}. */
    <T> List<T> some(List<T> choices, int low, int high) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, Math.min(between(low, high), shuffled.size()));
    }

    <T> List<T> repeat(int low, int high, Supplier<T> item) {
        return Stream.generate(item).limit(between(low, high)).toList();
    }

    String commas(int low, int high, Supplier<String> item) {
        return String.join(", ", repeat(low, high, item));
    }
}
