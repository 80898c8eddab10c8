package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** Floats or doubles. Each finite one is a whole number times a power of two, and so is their sum. */
final class FloatingTotal implements Total {
    private static final int FRACTION_BITS = 52;
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private final boolean single;
    private BigInteger significand = BigInteger.ZERO;
    private int exponent;
    private long notNumbers;
    private long positiveInfinities;
    private long negativeInfinities;

    FloatingTotal(boolean single) {
        this.single = single;
    }

    @Override
    public void add(byte[] value, int sign) {
        double number = single ? Values.toFloat(value) : Values.toDouble(value);
        if (Double.isNaN(number)) {
            notNumbers += sign;
        } else if (number == Double.POSITIVE_INFINITY) {
            positiveInfinities += sign;
        } else if (number == Double.NEGATIVE_INFINITY) {
            negativeInfinities += sign;
        } else if (number != 0) {
            int power = Math.max(Math.getExponent(number), Double.MIN_EXPONENT) - FRACTION_BITS;
            add(BigInteger.valueOf(sign * (long) Math.scalb(number, -power)), power);
        }
    }

    private void add(BigInteger whole, int power) {
        int least = Math.min(exponent, power);
        significand = significand.shiftLeft(exponent - least).add(whole.shiftLeft(power - least));
        exponent = least;
    }

    @Override
    public void merge(ByteReader state) {
        add(Values.toVarint(state.readBytes()), state.readInt());
        notNumbers += state.readVarlong();
        positiveInfinities += state.readVarlong();
        negativeInfinities += state.readVarlong();
    }

    @Override
    public void write(ByteWriter state) {
        state.writeBytes(Values.ofVarint(significand)).writeInt(exponent);
        state.writeVarint(notNumbers).writeVarint(positiveInfinities).writeVarint(negativeInfinities);
    }

    @Override
    public byte[] dividedBy(long divisor) {
        double quotient = quotient(divisor);
        return single ? Values.ofFloat((float) quotient) : Values.ofDouble(quotient);
    }

    /** The sum is rounded before it is divided, as in Cassandra, unless only the average is in range. */
    private double quotient(long divisor) {
        if (notNumbers > 0 || (positiveInfinities > 0 && negativeInfinities > 0)) {
            return Double.NaN;
        }
        if (positiveInfinities > 0 || negativeInfinities > 0) {
            return positiveInfinities > 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        double rounded = Math.scalb(significand.doubleValue(), exponent);
        if (Double.isFinite(rounded)) {
            return rounded / divisor;
        }
        BigDecimal sum = new BigDecimal(significand).divide(TWO.pow(-exponent));
        return Double.isFinite(sum.doubleValue())
                ? sum.doubleValue() / divisor
                : sum.divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
                        .doubleValue();
    }
}
