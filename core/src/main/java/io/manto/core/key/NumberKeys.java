package io.manto.core.key;

import com.google.common.base.CharMatcher;
import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The numbers of {@link KeyEncoding}. A whole number's first byte gives its sign and length, or is the number itself
 * when that is small. A decimal is its sign, its exponent and its significant digits.
 */
final class NumberKeys {
    private static final int HUGE_NEGATIVE = 0x02;
    /** Below this byte, the distance to it is the length of a negative number. */
    private static final int ZERO = 0x0B;
    /** Above this byte, the distance to it is the length of a positive number. */
    private static final int LARGEST_SMALL = 0xF5;

    private static final int HUGE_POSITIVE = 0xFE;
    private static final int DECIMAL_ZERO = 0x03;
    private static final int DIGITS_END = 0x00;

    private NumberKeys() {}

    static void writeLong(ByteWriter out, long number) {
        if (number >= 0 && number <= LARGEST_SMALL - ZERO) {
            out.writeByte(ZERO + (int) number);
            return;
        }
        int length = Long.BYTES - Long.numberOfLeadingZeros((number < 0 ? ~number : number) | 1) / Byte.SIZE;
        out.writeByte(number < 0 ? ZERO - length : LARGEST_SMALL + length);
        for (int shift = (length - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            out.writeByte((int) (number >> shift));
        }
    }

    static void writeVarint(ByteWriter out, BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            writeLong(out, number.longValue());
            return;
        }
        byte[] bytes = number.toByteArray();
        boolean negative = number.signum() < 0;
        out.writeByte(negative ? HUGE_NEGATIVE : HUGE_POSITIVE)
                .writeInt(negative ? ~bytes.length : bytes.length)
                .writeRaw(bytes);
    }

    static int skipInteger(byte[] key, int offset) {
        int first = key[offset] & 0xFF;
        if (first == HUGE_NEGATIVE || first == HUGE_POSITIVE) {
            int length = Bytes.intAt(key, offset + 1);
            return offset + 1 + Integer.BYTES + (length < 0 ? ~length : length);
        }
        return offset + 1 + lengthAfter(first);
    }

    static void writeDecimal(ByteWriter out, BigDecimal number) {
        out.writeByte(DECIMAL_ZERO + number.signum());
        if (number.signum() == 0) {
            return;
        }
        int start = out.size();
        String allDigits = number.unscaledValue().abs().toString();
        writeLong(out, (long) allDigits.length() - number.scale());
        String digits = CharMatcher.is('0').trimTrailingFrom(allDigits);
        for (int i = 0; i < digits.length(); i += 2) {
            int units = i + 1 < digits.length() ? digits.charAt(i + 1) - '0' : 0;
            out.writeByte(DIGITS_END + 1 + 10 * (digits.charAt(i) - '0') + units);
        }
        out.writeByte(DIGITS_END);
        if (number.signum() < 0) {
            out.invertFrom(start);
        }
    }

    static int skipDecimal(byte[] key, int offset) {
        if (key[offset] == DECIMAL_ZERO) {
            return offset + 1;
        }
        int inversion = key[offset] < DECIMAL_ZERO ? 0xFF : 0;
        int digits = offset + 2 + lengthAfter((key[offset + 1] ^ inversion) & 0xFF);
        return KeyEncoding.after(key, digits, DIGITS_END ^ inversion);
    }

    /** Bits whose unsigned order is that of {@link Float#compare}. */
    static int sortableBits(float number) {
        int bits = Float.floatToIntBits(number);
        return bits < 0 ? ~bits : bits | Integer.MIN_VALUE;
    }

    /** Bits whose unsigned order is that of {@link Double#compare}. */
    static long sortableBits(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits < 0 ? ~bits : bits | Long.MIN_VALUE;
    }

    private static int lengthAfter(int first) {
        return first < ZERO ? ZERO - first : Math.max(0, first - LARGEST_SMALL);
    }
}
