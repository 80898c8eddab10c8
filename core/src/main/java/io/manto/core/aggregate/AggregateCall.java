package io.manto.core.aggregate;

/** An aggregate of one column's values, or {@code count(*)}. */
public record AggregateCall(AggregateFunction function, int columnId) {
    /** The column id of {@code count(*)}. */
    public static final int ROWS = -1;
}
