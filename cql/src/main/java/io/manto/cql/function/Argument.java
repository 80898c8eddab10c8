package io.manto.cql.function;

import io.manto.core.type.CqlType;
import org.jspecify.annotations.Nullable;

/** What is passed to a function, as far as choosing an overload goes. Its {@code toString} is its CQL. */
public interface Argument {
    /** An argument whose type is settled, such as a column. */
    static Argument of(CqlType type, String text) {
        return new TypedArgument(type, text);
    }

    Fit fit(CqlType parameterType);

    /** The type that it takes where nothing asks for another. Null and bind markers have none. */
    @Nullable
    CqlType naturalType();

    default boolean isBindMarker() {
        return false;
    }
}
