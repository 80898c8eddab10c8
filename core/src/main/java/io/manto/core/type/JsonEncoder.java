package io.manto.core.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as Cassandra's JSON, down to its spaces, since {@code SELECT JSON} returns it as text.
 *
 * @param lossless write NaN and the infinities as strings, where Cassandra writes null, and a duration of zero as {@code
 *     0s}, where it writes an empty string
 */
record JsonEncoder(StringBuilder out, boolean lossless) {
    void encode(CqlType type, byte @Nullable [] value) {
        if (value == null) {
            out.append("null");
        } else if (type instanceof ScalarType scalar) {
            out.append(scalarJson(scalar, value));
        } else if (type instanceof MapType map) {
            encodeMap(map, Composites.unpackEntries(value));
        } else if (type instanceof UserType user) {
            encodeUserType(
                    user, Composites.unpackFields(value, user.fieldTypes().size()));
        } else if (type instanceof TupleType tuple) {
            encodeArray(
                    tuple.elements(),
                    Composites.unpackFields(value, tuple.elements().size()));
        } else {
            encodeArray(type.subtypes(), Composites.unpackElements(value));
        }
    }

    private String scalarJson(ScalarType type, byte[] value) {
        if (value.length == 0 && !type.isEmptyMeaningful()) {
            return ValueJson.quote(lossless && type == ScalarType.BOOLEAN ? ValueJson.EMPTY_BOOLEAN : "");
        }
        String text = ValueText.toPlainText(type, value);
        return switch (type) {
            case FLOAT -> Float.isFinite(Values.toFloat(value)) ? text : inexpressible(text);
            case DOUBLE -> Double.isFinite(Values.toDouble(value)) ? text : inexpressible(text);
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, COUNTER, VARINT, DECIMAL -> text;
            case TIMESTAMP -> ValueJson.quote(text.replace('T', ' '));
            case DURATION -> ValueJson.quote(lossless || !text.equals(DurationText.ZERO_TEXT) ? text : "");
            default -> ValueJson.quote(text);
        };
    }

    private String inexpressible(String text) {
        return lossless ? ValueJson.quote(text) : "null";
    }

    private void encodeArray(List<CqlType> types, List<? extends byte @Nullable []> elements) {
        out.append('[');
        for (int i = 0; i < elements.size(); i++) {
            separate(i);
            encode(types.get(i % types.size()), elements.get(i));
        }
        out.append(']');
    }

    /** A JSON key is a string, so any other key's JSON is put inside one. */
    private void encodeMap(MapType type, List<byte[]> entries) {
        out.append('{');
        for (int i = 0; i < entries.size(); i += 2) {
            separate(i);
            StringBuilder keyJson = new StringBuilder();
            new JsonEncoder(keyJson, lossless).encode(type.key(), entries.get(i));
            String key = keyJson.toString();
            out.append(key.startsWith("\"") ? key : ValueJson.quote(key)).append(": ");
            encode(type.value(), entries.get(i + 1));
        }
        out.append('}');
    }

    private void encodeUserType(UserType type, List<byte @Nullable []> fields) {
        out.append('{');
        for (int i = 0; i < type.fieldNames().size(); i++) {
            separate(i);
            out.append(ValueJson.quote(ValueJson.keyOf(type.fieldNames().get(i))))
                    .append(": ");
            encode(type.fieldTypes().get(i), fields.get(i));
        }
        out.append('}');
    }

    private void separate(int position) {
        if (position > 0) {
            out.append(", ");
        }
    }
}
