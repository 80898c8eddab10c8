package io.manto.cql.syntax;

import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Set;

/** A WITH clause, in the order written. A value is the text of a constant or name, or a map of such texts. */
public record Options(Map<String, String> values, Map<String, Map<String, String>> maps) {
    public static final Options NONE = new Options(Map.of(), Map.of());

    public Set<String> names() {
        return Sets.union(values.keySet(), maps.keySet());
    }
}
