package io.manto.core.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import io.manto.core.bytes.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Scalar values to and from Java's. A timestamp is a long of milliseconds, and a time a long of nanoseconds. The
 * {@code to} methods take valid values that are not empty.
 */
public final class Values {
    /** A bind value that was left unset. Only its identity tells it from the empty value: use {@link #isUnset}. */
    @SuppressWarnings("MutablePublicArray") // It has no elements to change.
    public static final byte[] UNSET = new byte[0];

    private Values() {}

    public static boolean isUnset(byte @Nullable [] value) {
        return value == UNSET;
    }

    public static byte[] ofBoolean(boolean value) {
        return new byte[] {(byte) (value ? 1 : 0)};
    }

    public static byte[] ofByte(byte value) {
        return new byte[] {value};
    }

    public static byte[] ofShort(short value) {
        return Shorts.toByteArray(value);
    }

    public static byte[] ofInt(int value) {
        return Ints.toByteArray(value);
    }

    public static byte[] ofLong(long value) {
        return Longs.toByteArray(value);
    }

    public static byte[] ofFloat(float value) {
        return ofInt(Float.floatToRawIntBits(value));
    }

    public static byte[] ofDouble(double value) {
        return ofLong(Double.doubleToRawLongBits(value));
    }

    public static byte[] ofVarint(BigInteger value) {
        return value.toByteArray();
    }

    public static byte[] ofDecimal(BigDecimal value) {
        return Bytes.concat(ofInt(value.scale()), value.unscaledValue().toByteArray());
    }

    public static byte[] ofText(String value) {
        return value.getBytes(UTF_8);
    }

    public static byte[] ofUuid(UUID value) {
        return Bytes.concat(ofLong(value.getMostSignificantBits()), ofLong(value.getLeastSignificantBits()));
    }

    public static byte[] ofInet(InetAddress value) {
        return value.getAddress();
    }

    /** A date counts days as an unsigned number, with 1970-01-01 in the middle of the range. */
    public static byte[] ofDate(LocalDate value) {
        return ofInt(Math.toIntExact(value.toEpochDay()) ^ Integer.MIN_VALUE);
    }

    public static boolean toBoolean(byte[] value) {
        return value[0] != 0;
    }

    /** A tinyint, smallint or int. */
    public static int toInt(byte[] value) {
        return (int) toLong(value);
    }

    /** Any whole number; of a varint that is too long, the low 64 bits. */
    public static long toLong(byte[] value) {
        if (value.length == Long.BYTES) {
            return Bytes.longAt(value, 0);
        }
        if (value.length == Integer.BYTES) {
            return Bytes.intAt(value, 0);
        }
        long number = value[0];
        for (int i = 1; i < value.length; i++) {
            number = number << 8 | (value[i] & 0xFF);
        }
        return number;
    }

    public static float toFloat(byte[] value) {
        return Float.intBitsToFloat(Bytes.intAt(value, 0));
    }

    public static double toDouble(byte[] value) {
        return Double.longBitsToDouble(Bytes.longAt(value, 0));
    }

    /** Any whole number. */
    public static BigInteger toVarint(byte[] value) {
        return new BigInteger(value);
    }

    public static BigDecimal toDecimal(byte[] value) {
        BigInteger unscaled = value.length == Integer.BYTES
                ? BigInteger.ZERO
                : new BigInteger(value, Integer.BYTES, value.length - Integer.BYTES);
        return new BigDecimal(unscaled, Bytes.intAt(value, 0));
    }

    public static String toText(byte[] value) {
        return new String(value, UTF_8);
    }

    public static UUID toUuid(byte[] value) {
        return new UUID(Bytes.longAt(value, 0), Bytes.longAt(value, Long.BYTES));
    }

    public static InetAddress toInet(byte[] value) {
        try {
            return InetAddress.getByAddress(value);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("An address has 4 or 16 bytes", e);
        }
    }

    public static LocalDate toDate(byte[] value) {
        return LocalDate.ofEpochDay(Bytes.intAt(value, 0) ^ Integer.MIN_VALUE);
    }
}
