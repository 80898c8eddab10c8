package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.command.Mutation;
import io.manto.core.error.Limits;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Expression;
import io.manto.cql.syntax.Using;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import io.manto.cql.term.TermCompiler;
import org.jspecify.annotations.Nullable;

/** A compiled USING clause. A part that is left out or unset takes its default. */
record Attributes(@Nullable Term timestamp, @Nullable Term ttl) {
    static final Attributes NONE = new Attributes(null, null);

    static Attributes compile(Using using, TermCompiler terms) {
        Expression timestamp = using.timestamp();
        Expression ttl = using.ttl();
        return new Attributes(
                timestamp == null ? null : terms.compile(timestamp, new Receiver("[timestamp]", ScalarType.BIGINT)),
                ttl == null ? null : terms.compile(ttl, new Receiver("[ttl]", ScalarType.INT)));
    }

    long timestamp(Bindings bindings, long defaultTimestamp) {
        byte[] value = timestamp == null ? Values.UNSET : timestamp.evaluate(bindings);
        if (Values.isUnset(value)) {
            return defaultTimestamp;
        }
        if (value == null || value.length == 0) {
            throw INVALID.exception("Invalid null value of timestamp");
        }
        long micros = Values.toLong(value);
        if (micros == Mutation.NO_TIMESTAMP) {
            throw INVALID.exception("Out of bound timestamp, must be in [%d, %d]", micros + 1, Long.MAX_VALUE);
        }
        return micros;
    }

    /** Null, like 0, means that the write never expires. */
    int ttl(Bindings bindings, int defaultTtl) {
        byte[] value = ttl == null ? Values.UNSET : ttl.evaluate(bindings);
        if (Values.isUnset(value)) {
            return defaultTtl;
        }
        int seconds = value == null || value.length == 0 ? 0 : Values.toInt(value);
        if (seconds < 0) {
            throw INVALID.exception("A TTL must be greater or equal to 0, but was %d", seconds);
        }
        if (seconds > Limits.TTL_SECONDS) {
            throw INVALID.exception("ttl is too large. requested (%d) maximum (%d)", seconds, Limits.TTL_SECONDS);
        }
        return seconds;
    }
}
