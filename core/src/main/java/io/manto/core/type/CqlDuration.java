package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bytes.ByteReader;
import io.manto.core.bytes.ByteWriter;

/** A CQL duration. Months and days vary in length, so the three parts stay apart; they never differ in sign. */
public record CqlDuration(int months, int days, long nanoseconds) {
    public CqlDuration {
        if ((months < 0 || days < 0 || nanoseconds < 0) && (months > 0 || days > 0 || nanoseconds > 0)) {
            throw INVALID.exception(
                    "The duration months, days and nanoseconds must be all of the same sign (%d, %d, %d)",
                    months, days, nanoseconds);
        }
    }

    /** Throws {@code INVALID} unless the bytes are a duration. */
    public static CqlDuration fromValue(byte[] value) {
        if (value.length < 3) {
            throw INVALID.exception("Expected at least 3 bytes for a duration (%d)", value.length);
        }
        ByteReader in = new ByteReader(value);
        return new CqlDuration(readIntPart(in, "months"), readIntPart(in, "days"), readPart(in));
    }

    public byte[] toValue() {
        ByteWriter out = new ByteWriter(16);
        writePart(out, months);
        writePart(out, days);
        writePart(out, nanoseconds);
        return out.toArray();
    }

    public boolean isNegative() {
        return months < 0 || days < 0 || nanoseconds < 0;
    }

    public CqlDuration negate() {
        return new CqlDuration(-months, -days, -nanoseconds);
    }

    private static int readIntPart(ByteReader in, String name) {
        long part = readPart(in);
        if (part != (int) part) {
            throw INVALID.exception("The duration %s must be a 32 bits integer but was: %d", name, part);
        }
        return (int) part;
    }

    /** The protocol's vint: the leading ones of the first byte count the bytes that follow. */
    private static long readPart(ByteReader in) {
        int first = in.remaining() > 0 ? in.readByte() : 0xFF;
        int following = Integer.numberOfLeadingZeros(~first << 24 | 1 << 23);
        if (in.remaining() < following) {
            throw INVALID.exception("Not enough bytes to read a duration");
        }
        long folded = first & 0xFF >> following;
        for (int i = 0; i < following; i++) {
            folded = folded << 8 | in.readByte();
        }
        return folded >>> 1 ^ -(folded & 1);
    }

    private static void writePart(ByteWriter out, long part) {
        long folded = part << 1 ^ part >> 63;
        int following = Math.min(Long.BYTES, (63 - Long.numberOfLeadingZeros(folded | 1)) / 7);
        int leadingBits = following == Long.BYTES ? 0 : (int) (folded >>> (8 * following));
        out.writeByte(0xFF00 >> following | leadingBits);
        for (int i = following - 1; i >= 0; i--) {
            out.writeByte((int) (folded >>> (8 * i)));
        }
    }
}
