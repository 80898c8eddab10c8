package io.manto.cql.function;

import io.manto.core.type.CqlType;

record TypedArgument(CqlType naturalType, String text) implements Argument {
    @Override
    public Fit fit(CqlType parameterType) {
        return Fit.of(naturalType, parameterType);
    }

    @Override
    public String toString() {
        return text;
    }
}
