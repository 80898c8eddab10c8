package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as text, in the spellings that Cassandra reads and writes. */
public final class ValueText {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    /** A byte holds under three digits, so longer text cannot be a valid number, and is not worth parsing. */
    private static final int NUMBER_CHARACTERS = 3 * Limits.NUMBER_BYTES;

    private static final int EXCERPT_CHARACTERS = 200;

    private ValueText() {}

    /**
     * The valid value that the text spells, or {@code INVALID}. The text has no quotes, and a blob's {@code 0x} is
     * optional. The empty string is the empty value, in the types that have one.
     */
    public static byte[] parse(ScalarType type, String text) {
        try {
            byte[] value = text.isEmpty() && type.hasEmptyValue() && type != ScalarType.BOOLEAN
                    ? Bytes.EMPTY
                    : parseUnchecked(type, text);
            type.validate(value);
            return value;
        } catch (IllegalArgumentException e) {
            throw unparseable(type, text);
        }
    }

    /** A value with no quotes around it, which {@link #parse} reads back. Any other than a scalar is its literal. */
    public static String toPlainText(CqlType type, byte[] value) {
        if (!(type instanceof ScalarType scalar)) {
            return toLiteral(type, value);
        }
        if (value.length == 0 && scalar != ScalarType.BLOB) {
            return "";
        }
        return switch (scalar) {
            case ASCII, TEXT -> Values.toText(value);
            case BLOB -> "0x" + HexFormat.of().formatHex(value);
            case BOOLEAN -> Boolean.toString(Values.toBoolean(value));
            case TINYINT, SMALLINT, INT, BIGINT, COUNTER -> Long.toString(Values.toLong(value));
            case VARINT -> Values.toVarint(value).toString();
            case DECIMAL -> Values.toDecimal(value).toString();
            case FLOAT -> Float.toString(Values.toFloat(value));
            case DOUBLE -> Double.toString(Values.toDouble(value));
            case DATE -> Values.toDate(value).toString();
            case TIME -> TimeText.formatTime(Values.toLong(value));
            case TIMESTAMP -> TimeText.formatTimestamp(Values.toLong(value));
            case DURATION -> DurationText.format(CqlDuration.fromValue(value));
            case INET -> Values.toInet(value).getHostAddress();
            case UUID, TIMEUUID -> Values.toUuid(value).toString();
        };
    }

    /** CQL that means this value. */
    public static String toLiteral(CqlType type, byte @Nullable [] value) {
        if (value == null) {
            return "null";
        }
        if (type instanceof ScalarType scalar) {
            return scalarLiteral(scalar, value);
        }
        return type.isCollection() ? collectionLiteral(type, value) : fieldsLiteral(type, value);
    }

    /** The start of a user's text, short enough for an error message. */
    public static String excerpt(String text) {
        return Ascii.truncate(text, EXCERPT_CHARACTERS, "...");
    }

    private static byte[] parseUnchecked(ScalarType type, String text) {
        return switch (type) {
            case TEXT -> Values.ofText(text);
            case ASCII -> parseAscii(text);
            case BLOB -> HexFormat.of().parseHex(withoutHexPrefix(text));
            case BOOLEAN -> parseBoolean(text);
            case TINYINT -> Values.ofByte(Byte.parseByte(text));
            case SMALLINT -> Values.ofShort(Short.parseShort(text));
            case INT -> Values.ofInt(Integer.parseInt(text));
            case BIGINT, COUNTER -> Values.ofLong(Long.parseLong(text));
            case VARINT -> Values.ofVarint(new BigInteger(boundedNumber(text)));
            case DECIMAL -> Values.ofDecimal(new BigDecimal(boundedNumber(text)));
            case FLOAT -> Values.ofFloat(Float.parseFloat(text));
            case DOUBLE -> Values.ofDouble(Double.parseDouble(text));
            case DATE -> TimeText.parseDate(text);
            case TIME -> Values.ofLong(TimeText.parseTime(text));
            case TIMESTAMP -> Values.ofLong(TimeText.parseTimestamp(text));
            case DURATION -> DurationText.parse(text).toValue();
            case INET -> InetText.parse(text);
            case UUID, TIMEUUID -> parseUuid(type, text);
        };
    }

    private static byte[] parseAscii(String text) {
        byte[] value = Values.ofText(text);
        if (value.length != text.length()) {
            throw INVALID.exception("Invalid ASCII character in string literal '%s'", excerpt(text));
        }
        return value;
    }

    private static String withoutHexPrefix(String text) {
        return text.regionMatches(true, 0, "0x", 0, 2) ? text.substring(2) : text;
    }

    private static byte[] parseBoolean(String text) {
        boolean isTrue = text.equalsIgnoreCase("true");
        if (!isTrue && !text.isEmpty() && !text.equalsIgnoreCase("false")) {
            throw unparseable(ScalarType.BOOLEAN, text);
        }
        return Values.ofBoolean(isTrue);
    }

    private static byte[] parseUuid(ScalarType type, String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw unparseable(type, text);
        }
        UUID uuid = UUID.fromString(text);
        if (type == ScalarType.TIMEUUID && uuid.version() != 1) {
            throw INVALID.exception(
                    "TimeUUID supports only version 1 UUIDs, and %s is version %d", text, uuid.version());
        }
        return Values.ofUuid(uuid);
    }

    private static String boundedNumber(String text) {
        if (text.length() > NUMBER_CHARACTERS) {
            throw INVALID.exception(
                    "A number of %d characters is over the limit of %d bytes", text.length(), Limits.NUMBER_BYTES);
        }
        return text;
    }

    private static MantoException unparseable(ScalarType type, String text) {
        if (type == ScalarType.BLOB) {
            return INVALID.exception("cannot parse '%s' as hex bytes", excerpt(withoutHexPrefix(text)));
        }
        String kind =
                switch (type) {
                    case TINYINT -> "byte";
                    case SMALLINT -> "short";
                    case BIGINT, COUNTER -> "long";
                    case DECIMAL -> "BigDecimal";
                    case DATE -> "unsigned int (for date)";
                    case TIME -> "long (for time)";
                    case TIMESTAMP -> "long (for date)";
                    case INET -> "inet address";
                    case UUID, TIMEUUID -> "UUID";
                    default -> type.toCql();
                };
        return INVALID.exception("Unable to make %s from '%s'", kind, excerpt(text));
    }

    private static String scalarLiteral(ScalarType type, byte[] value) {
        if (value.length == 0 && !type.isEmptyMeaningful()) {
            return "blob_as_" + type.toCql() + "(0x)";
        }
        String text = toPlainText(type, value);
        return switch (type) {
            case ASCII, TEXT, INET, DATE, TIME, TIMESTAMP -> Identifiers.quoteString(text);
            default -> text;
        };
    }

    private static String collectionLiteral(CqlType type, byte[] value) {
        StringJoiner literal = type instanceof ListType ? new StringJoiner(", ", "[", "]") : braces();
        List<CqlType> types = type.subtypes();
        List<byte[]> parts = Composites.unpackElements(value);
        for (int i = 0; i < parts.size(); i += types.size()) {
            String first = toLiteral(types.get(0), parts.get(i));
            literal.add(type instanceof MapType map ? first + ": " + toLiteral(map.value(), parts.get(i + 1)) : first);
        }
        return literal.toString();
    }

    private static String fieldsLiteral(CqlType type, byte[] value) {
        StringJoiner literal = type instanceof TupleType ? new StringJoiner(", ", "(", ")") : braces();
        List<CqlType> types = type.subtypes();
        List<byte @Nullable []> fields = Composites.unpackFields(value, types.size());
        for (int i = 0; i < types.size(); i++) {
            String field = toLiteral(types.get(i), fields.get(i));
            literal.add(
                    type instanceof UserType user
                            ? Identifiers.quoteIfNeeded(user.fieldNames().get(i)) + ": " + field
                            : field);
        }
        return literal.toString();
    }

    private static StringJoiner braces() {
        return new StringJoiner(", ", "{", "}");
    }
}
