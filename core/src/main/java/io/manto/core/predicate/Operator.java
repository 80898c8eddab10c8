package io.manto.core.predicate;

import io.manto.core.key.KeyRange;

public enum Operator {
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">=");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    /** Whether two values that compare as {@code order} stand in this relation. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case LESS_OR_EQUAL -> order <= 0;
            case GREATER -> order > 0;
            case GREATER_OR_EQUAL -> order >= 0;
        };
    }

    public boolean isRange() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    /** The keys that stand in this relation to those of one value. It has no answer for {@link #NOT_EQUAL}. */
    public KeyRange keysComparedTo(KeyRange equal) {
        return new KeyRange(
                holds(-1) ? KeyRange.ALL.start() : holds(0) ? equal.start() : equal.end(),
                holds(1) ? KeyRange.ALL.end() : holds(0) ? equal.end() : equal.start());
    }

    public String symbol() {
        return symbol;
    }
}
