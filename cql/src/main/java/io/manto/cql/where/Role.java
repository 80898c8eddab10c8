package io.manto.cql.where;

import io.manto.core.predicate.Operator;

/** What a restriction can do for a key, which also decides the others that it may stand beside. */
enum Role {
    EQUAL,
    IN,
    START,
    END,
    CONTAINS,
    /** Only tests rows, beside anything. */
    FILTER;

    static Role of(Restriction restriction) {
        if (restriction instanceof Restriction.Comparison comparison) {
            return of(comparison.operator());
        }
        if (restriction instanceof Restriction.TupleComparison comparison) {
            return of(comparison.operator());
        }
        if (restriction instanceof Restriction.Token token) {
            return of(token.operator());
        }
        if ((restriction instanceof Restriction.In in && !in.negated())
                || (restriction instanceof Restriction.TupleIn tuples && !tuples.negated())) {
            return IN;
        }
        return restriction instanceof Restriction.Contains || restriction instanceof Restriction.MapEntry
                ? CONTAINS
                : FILTER;
    }

    private static Role of(Operator operator) {
        return switch (operator) {
            case EQUAL -> EQUAL;
            case GREATER, GREATER_OR_EQUAL -> START;
            case LESS, LESS_OR_EQUAL -> END;
            case NOT_EQUAL -> FILTER;
        };
    }

    boolean namesValues() {
        return this == EQUAL || this == IN;
    }

    boolean isBound() {
        return this == START || this == END;
    }
}
