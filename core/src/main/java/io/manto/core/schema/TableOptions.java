package io.manto.core.schema;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;

/** A table's {@code WITH} options, by their CQL names. Only two have an effect; the rest are stored and shown. */
public record TableOptions(Map<String, String> scalars, Map<String, Map<String, String>> maps) {
    public static final TableOptions NONE = new TableOptions(Map.of(), Map.of());

    public TableOptions {
        scalars = ImmutableSortedMap.copyOf(scalars);
        maps = ImmutableSortedMap.copyOf(maps);
    }

    public int defaultTimeToLive() {
        return Integer.parseInt(scalars.getOrDefault("default_time_to_live", "0"));
    }

    public int gcGraceSeconds() {
        return Integer.parseInt(scalars.getOrDefault("gc_grace_seconds", "864000"));
    }
}
