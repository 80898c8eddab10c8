package io.manto.core.aggregate;

public enum AggregateFunction {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX
}
