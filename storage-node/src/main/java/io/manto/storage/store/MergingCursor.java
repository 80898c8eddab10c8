package io.manto.storage.store;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks several layers as one, and gives the newest version of each key, tombstones included. */
final class MergingCursor {
    /** The cursors that have entries left, in the order of their keys and then newest first. */
    private final LayerCursor[] layers;

    private final boolean reverse;
    private int size;

    /** Stands on the first entry that {@link #seek} would reach; a null bound, in reverse, is the very end. */
    MergingCursor(List<? extends LayerCursor> newestFirst, byte @Nullable [] bound, boolean reverse) {
        this.layers = new LayerCursor[newestFirst.size()];
        this.reverse = reverse;
        for (int age = 0; age < layers.length; age++) {
            LayerCursor layer = newestFirst.get(age);
            layer.age = age;
            if ((reverse || bound == null) ? layer.seekBelow(bound) : layer.seek(bound)) {
                System.arraycopy(layers, 0, layers, 1, size++);
                sink(0, layer);
            }
        }
    }

    boolean hasEntry() {
        return size > 0;
    }

    LayerCursor entry() {
        return layers[0];
    }

    /** Moves past every version of the present key, and returns the flags that stand for them all. */
    int advance() {
        LayerCursor newest = layers[0];
        int oldest = 0;
        while (oldest + 1 < size && sameKey(newest, layers[oldest + 1])) {
            oldest++;
        }
        int flags = Flags.combine(newest.flags, layers[oldest].flags);
        for (int i = oldest; i >= 0; i--) {
            settle(i, reverse ? layers[i].previous() : layers[i].next());
        }
        return flags;
    }

    /** As {@link Cursor#seek}. Only the layers that are behind the target move. */
    void seek(byte[] target) {
        while (size > 0 && (layers[0].compareTo(target) >= 0) == reverse) {
            settle(0, reverse ? layers[0].seekBelow(target) : layers[0].seek(target));
        }
    }

    private void settle(int position, boolean hasEntry) {
        if (hasEntry) {
            sink(position, layers[position]);
        } else {
            System.arraycopy(layers, position + 1, layers, position, --size - position);
        }
    }

    /** An insertion sort beats a heap here: layers are few, and the largest usually stays in front. */
    private void sink(int from, LayerCursor layer) {
        int position = from;
        while (position + 1 < size && precedes(layers[position + 1], layer)) {
            layers[position] = layers[position + 1];
            position++;
        }
        layers[position] = layer;
    }

    private boolean precedes(LayerCursor first, LayerCursor second) {
        int order = Arrays.compareUnsigned(first.key, 0, first.keyLength, second.key, 0, second.keyLength);
        return order == 0 ? first.age < second.age : (order > 0) == reverse;
    }

    private static boolean sameKey(LayerCursor first, LayerCursor second) {
        return Arrays.equals(first.key, 0, first.keyLength, second.key, 0, second.keyLength);
    }
}
