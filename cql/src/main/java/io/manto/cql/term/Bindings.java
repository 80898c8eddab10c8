package io.manto.cql.term;

import io.manto.cql.function.Environment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one execution gives its terms: a value, null or {@code Values.UNSET} for each marker, and the time. */
public record Bindings(List<byte @Nullable []> values, Environment environment) {
    /** For terms that have no markers. */
    public static final Bindings NONE = new Bindings(List.of(), Environment.system());
}
