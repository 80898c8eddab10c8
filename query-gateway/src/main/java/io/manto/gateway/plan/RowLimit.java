package io.manto.gateway.plan;

import io.manto.core.error.ErrorCode;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Expression;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import org.jspecify.annotations.Nullable;

/** A LIMIT or a PER PARTITION LIMIT, which may be missing. */
record RowLimit(@Nullable Term term) {
    static RowLimit compile(@Nullable Expression written, String markerName, TermCompiler terms) {
        return new RowLimit(written == null ? null : terms.compile(written, new Receiver(markerName, ScalarType.INT)));
    }

    int bind(Bindings bindings) {
        byte[] value = term == null ? Values.UNSET : term.evaluate(bindings);
        if (Values.isUnset(value)) {
            return Integer.MAX_VALUE;
        }
        if (value == null || value.length == 0) {
            throw ErrorCode.INVALID.exception("Invalid null value of limit");
        }
        int limit = Values.toInt(value);
        if (limit <= 0) {
            throw ErrorCode.INVALID.exception("LIMIT must be strictly positive");
        }
        return limit;
    }
}
