package io.manto.cql.syntax;

import org.jspecify.annotations.Nullable;

/** A USING clause. Each part is an integer literal or a bind marker. */
public record Using(
        @Nullable Expression timestamp, @Nullable Expression ttl) {
    public static final Using NOTHING = new Using(null, null);
}
