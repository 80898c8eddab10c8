package io.manto.core.aggregate;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import java.math.BigInteger;

/** Whole numbers, summed in a long for as long as they fit. */
final class WholeTotal implements Total {
    private final ScalarType type;
    private BigInteger large = BigInteger.ZERO;
    private long small;

    WholeTotal(ScalarType type) {
        this.type = type;
    }

    @Override
    public void add(byte[] value, int sign) {
        long number = Values.toLong(value);
        if (value.length <= Long.BYTES && isSmall(number) && isSmall(small)) {
            small += sign * number;
        } else {
            large = sum().add(Values.toVarint(value).multiply(BigInteger.valueOf(sign)));
            small = 0;
        }
    }

    /** Two such numbers cannot overflow. */
    private static boolean isSmall(long number) {
        return number > Long.MIN_VALUE / 2 && number < Long.MAX_VALUE / 2;
    }

    private BigInteger sum() {
        return large.add(BigInteger.valueOf(small));
    }

    @Override
    public void merge(ByteReader state) {
        add(state.readBytes(), 1);
    }

    @Override
    public void write(ByteWriter state) {
        state.writeBytes(Values.ofVarint(sum()));
    }

    @Override
    public byte[] dividedBy(long divisor) {
        BigInteger quotient = sum().divide(BigInteger.valueOf(divisor));
        return switch (type) {
            case TINYINT -> Values.ofByte(quotient.byteValue());
            case SMALLINT -> Values.ofShort(quotient.shortValue());
            case INT -> Values.ofInt(quotient.intValue());
            case VARINT -> Values.ofVarint(quotient);
            default -> Values.ofLong(quotient.longValue());
        };
    }
}
