package io.manto.core.aggregate;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** As in Cassandra, a sum or average has its argument's type: whole numbers wrap round, and averages are truncated. */
public enum AggregateFunction {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX;

    private static final int MAX_SCALE = 10_000;

    /** The decimal, unless its exponent is so extreme that one short value would need a sum of any number of digits. */
    public static BigDecimal summable(byte[] value) {
        BigDecimal number = Values.toDecimal(value);
        if (Math.abs((long) number.scale()) > MAX_SCALE) {
            throw ErrorCode.INVALID.exception("Cannot sum a decimal whose exponent is beyond ±%d", MAX_SCALE);
        }
        return number;
    }

    /** Refuses an argument that an aggregate view could not keep. */
    public void checkKeepable(CqlType type, byte[] value) {
        if ((this == MIN || this == MAX) && value.length > Limits.KEY_BYTES) {
            throw ErrorCode.INVALID.exception(
                    "A view's %s cannot take a value of over %d bytes", this, Limits.KEY_BYTES);
        }
        if ((this == SUM || this == AVG) && type == ScalarType.DECIMAL && value.length > 0) {
            summable(value);
        }
    }

    public static Optional<AggregateFunction> named(String name) {
        return Arrays.stream(values())
                .filter(function -> function.toString().equals(name))
                .findFirst();
    }

    /** It refuses an argument that the function cannot take. */
    public CqlType resultType(CqlType argument) {
        if ((this == SUM || this == AVG) && !Total.supports(argument)) {
            throw ErrorCode.INVALID.exception(
                    "Invalid call to function %s, none of its type signatures match: it takes a number, not %s",
                    this, argument.toCql());
        }
        return this == COUNT ? ScalarType.BIGINT : argument;
    }

    public Accumulator start(CqlType argument) {
        return this == MIN || this == MAX ? new Extreme(argument, this == MAX) : startTally(argument);
    }

    /** For all but min and max, which cannot forget a value without knowing the others. */
    public Tally startTally(CqlType argument) {
        return new Tally(this, this == COUNT ? null : Total.zero((ScalarType) argument));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
