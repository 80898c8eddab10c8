package io.manto.cql.where;

import io.manto.core.bytes.Bytes;
import io.manto.core.key.KeyRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same rows of any partition, as ascending and disjoint ranges of what follows the partition in their keys. */
public final class Slices {
    /** The static row too. */
    static final Slices WHOLE = new Slices(null);

    private final @Nullable List<KeyRange> suffixes;

    Slices(@Nullable List<KeyRange> suffixes) {
        this.suffixes = suffixes;
    }

    public boolean isEmpty() {
        return suffixes != null && suffixes.isEmpty();
    }

    public List<KeyRange> in(byte[] partitionPrefix) {
        if (suffixes == null) {
            return List.of(KeyRange.prefixed(partitionPrefix));
        }
        List<KeyRange> ranges = new ArrayList<>(suffixes.size());
        for (KeyRange suffix : suffixes) {
            ranges.add(new KeyRange(
                    Bytes.concat(partitionPrefix, suffix.start()), Bytes.concat(partitionPrefix, suffix.end())));
        }
        return ranges;
    }
}
