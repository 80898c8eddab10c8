package io.manto.core.key;

import io.manto.core.bytes.ByteWriter;
import io.manto.core.bytes.Bytes;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Uuids;
import io.manto.core.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values so that their unsigned byte order is their type's order, and values that compare equal are the same
 * bytes. This is a stored format, and it is one-way: whoever needs the value keeps it beside the key.
 *
 * <p>No encoding is a prefix of another of its type. Encodings can therefore be joined into keys, and complemented to
 * sort in reverse. Null is the byte 0x00 and the empty value 0x01; any other value starts with 0x02 to 0xFE.
 */
public final class KeyEncoding {
    private static final int NULL = 0x00;
    private static final int EMPTY = 0x01;
    private static final int PRESENT = 0x02;

    /** UTF-8 never uses the highest bytes, so text moves up to make room for its end, and needs no escapes. */
    private static final int TEXT_SHIFT = 2;

    private static final int TEXT_END = EMPTY;
    private static final int ESCAPED_ZERO = 0xFF;
    private static final int END = 0x00;
    private static final int NULL_FIELD = 0x01;

    private KeyEncoding() {}

    /** Appends a valid value. */
    public static void write(ByteWriter out, CqlType type, byte @Nullable [] value) {
        if (value == null) {
            out.writeByte(NULL);
        } else if (value.length == 0) {
            out.writeByte(EMPTY);
        } else if (type instanceof ScalarType scalar) {
            writeScalar(out, scalar, value);
        } else if (type.isCollection()) {
            writeCollection(out, type.subtypes(), Composites.unpackElements(value));
        } else {
            writeFields(out, type.subtypes(), Composites.unpackFields(value));
        }
    }

    /** Appends what the encoding of every text with this prefix begins with. */
    public static void writeTextPrefix(ByteWriter out, byte[] utf8Prefix) {
        int start = out.size();
        byte[] buffer = out.writeRaw(utf8Prefix).buffer();
        for (int i = start; i < out.size(); i++) {
            buffer[i] = (byte) (buffer[i] + TEXT_SHIFT);
        }
    }

    /** Where the value that starts at {@code offset} ends. It must not be complemented. */
    public static int skip(CqlType type, byte[] key, int offset) {
        if (key[offset] == NULL || key[offset] == EMPTY) {
            return offset + 1;
        }
        if (type instanceof ScalarType scalar) {
            return skipScalar(scalar, key, offset);
        }
        List<CqlType> subtypes = type.subtypes();
        int position = offset + 1;
        for (int i = 0; key[position] != END; i++) {
            if (type.isCollection() || key[position++] != NULL_FIELD) {
                position = skip(subtypes.get(i % subtypes.size()), key, position);
            }
        }
        return position + 1;
    }

    private static void writeScalar(ByteWriter out, ScalarType type, byte[] value) {
        switch (type) {
            case ASCII, TEXT -> {
                writeTextPrefix(out, value);
                out.writeByte(TEXT_END);
            }
            case BLOB, INET, DURATION -> writeEscaped(out, value);
            case BOOLEAN -> out.writeByte(Values.toBoolean(value) ? PRESENT + 1 : PRESENT);
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP -> NumberKeys.writeLong(out, Values.toLong(value));
            case VARINT -> NumberKeys.writeVarint(out, Values.toVarint(value));
            case DECIMAL -> NumberKeys.writeDecimal(out, Values.toDecimal(value));
            case FLOAT -> out.writeByte(PRESENT).writeInt(NumberKeys.sortableBits(Values.toFloat(value)));
            case DOUBLE -> out.writeByte(PRESENT).writeLong(NumberKeys.sortableBits(Values.toDouble(value)));
            case DATE, TIME -> out.writeByte(PRESENT).writeRaw(value);
            case UUID, TIMEUUID ->
                out.writeByte(PRESENT)
                        .writeLong(Uuids.sortableHigh(Bytes.longAt(value, 0)))
                        .writeLong(Uuids.sortableLow(type, Bytes.longAt(value, Long.BYTES)));
        }
    }

    private static int skipScalar(ScalarType type, byte[] key, int offset) {
        return switch (type) {
            case ASCII, TEXT -> after(key, offset, TEXT_END);
            case BLOB, INET, DURATION -> skipEscaped(key, offset);
            case BOOLEAN -> offset + 1;
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP, VARINT -> NumberKeys.skipInteger(key, offset);
            case DECIMAL -> NumberKeys.skipDecimal(key, offset);
            case FLOAT, DATE -> offset + 1 + Integer.BYTES;
            case DOUBLE, TIME -> offset + 1 + Long.BYTES;
            case UUID, TIMEUUID -> offset + 1 + 2 * Long.BYTES;
        };
    }

    /** Two zeros end the bytes, so each zero among them is followed by a byte that sorts higher. */
    private static void writeEscaped(ByteWriter out, byte[] value) {
        out.writeByte(PRESENT);
        for (byte next : value) {
            out.writeByte(next);
            if (next == 0) {
                out.writeByte(ESCAPED_ZERO);
            }
        }
        out.writeByte(END).writeByte(END);
    }

    private static int skipEscaped(byte[] key, int offset) {
        int position = offset;
        do {
            position = after(key, position, END);
        } while (key[position] != END);
        return position + 1;
    }

    private static void writeCollection(ByteWriter out, List<CqlType> types, List<byte[]> parts) {
        out.writeByte(PRESENT);
        for (int i = 0; i < parts.size(); i++) {
            write(out, types.get(i % types.size()), parts.get(i));
        }
        out.writeByte(END);
    }

    /** Trailing nulls are left off, so a key stays the same when its user type gains a field. */
    private static void writeFields(ByteWriter out, List<CqlType> types, List<byte @Nullable []> fields) {
        int count = fields.size();
        while (count > 0 && fields.get(count - 1) == null) {
            count--;
        }
        out.writeByte(PRESENT);
        for (int i = 0; i < count; i++) {
            byte[] field = fields.get(i);
            if (field == null) {
                out.writeByte(NULL_FIELD);
            } else {
                write(out.writeByte(PRESENT), types.get(i), field);
            }
        }
        out.writeByte(END);
    }

    /** The position that follows the first {@code mark} from {@code offset} on. */
    static int after(byte[] key, int offset, int mark) {
        int position = offset;
        while (key[position] != (byte) mark) {
            position++;
        }
        return position + 1;
    }
}
