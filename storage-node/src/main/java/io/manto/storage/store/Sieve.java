package io.manto.storage.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Finds the keys of a range that have the lowest {@linkplain KeyShape#rank ranks}, without reading the others. A block
 * notes the least rank after each of its restarts, so only the restarts that hold a wanted key are decoded.
 */
final class Sieve {
    /** The restarts of one block that may hold keys of the range, both ends included. */
    private record Stretch(Run run, int block, int first, int last) {}

    private final KeyShape shape;
    private final byte[] start;
    private final byte[] end;
    private final List<Stretch> stretches = new ArrayList<>();

    Sieve(List<Run> runs, KeyShape shape, byte[] start, byte[] end) {
        this.shape = shape;
        this.start = start;
        this.end = end;
        for (Run run : runs) {
            int first = run.blockFor(start);
            int last = run.blockFor(end);
            for (int ordinal = first; ordinal <= last; ordinal++) {
                Block block = run.block(ordinal);
                stretches.add(new Stretch(
                        run,
                        ordinal,
                        ordinal == first ? block.lastRestartUpTo(start) : 0,
                        ordinal == last ? block.lastRestartUpTo(end) : block.restarts() - 1));
            }
        }
    }

    /** A rank that leaves at least about {@code count} keys between itself and {@code floor}, if there are so many. */
    int ceiling(int floor, int count) {
        int[] lowest = new int[count];
        Arrays.fill(lowest, Integer.MAX_VALUE);
        for (Stretch stretch : stretches) {
            Block block = stretch.run.block(stretch.block);
            for (int restart = stretch.first; restart <= stretch.last; restart++) {
                int rank = block.leastRank(restart);
                if (rank > floor && rank < lowest[count - 1]) {
                    int found = Arrays.binarySearch(lowest, rank);
                    int place = found < 0 ? ~found : found;
                    System.arraycopy(lowest, place, lowest, place + 1, count - place - 1);
                    lowest[place] = rank;
                }
            }
        }
        return lowest[count - 1];
    }

    void siftRuns(int ceiling, ObjIntConsumer<byte[]> sink) {
        for (Stretch stretch : stretches) {
            Block block = stretch.run.block(stretch.block);
            RunCursor cursor = new RunCursor(stretch.run);
            for (int restart = stretch.first; restart <= stretch.last; restart++) {
                if (block.leastRank(restart) <= ceiling) {
                    cursor.moveBefore(stretch.block, block.offset(restart));
                    for (int limit = block.endOf(restart); cursor.nextBelow(limit); ) {
                        offer(cursor, ceiling, sink);
                    }
                }
            }
        }
    }

    void siftBuffer(LayerCursor cursor, int ceiling, ObjIntConsumer<byte[]> sink) {
        for (boolean found = cursor.seek(start); found && cursor.compareTo(end) < 0; found = cursor.next()) {
            offer(cursor, ceiling, sink);
        }
    }

    private void offer(LayerCursor entry, int ceiling, ObjIntConsumer<byte[]> sink) {
        if (shape.rank(entry.key, entry.keyLength) <= ceiling
                && Flags.isListed(entry.flags)
                && entry.compareTo(start) >= 0
                && entry.compareTo(end) < 0) {
            sink.accept(entry.key, entry.keyLength);
        }
    }
}
