package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.MantoException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads values from JSON. Any value may also come as a string: a scalar's text, or the JSON of any other. */
final class JsonDecoder {
    private JsonDecoder() {}

    static byte[] decode(CqlType type, JsonNode json) {
        if (type instanceof ScalarType scalar) {
            return decodeScalar(scalar, json);
        }
        JsonNode content = json.isTextual() ? ValueJson.read(json.textValue()) : json;
        if (type instanceof MapType map) {
            return decodeMap(map, content);
        }
        if (type instanceof UserType user) {
            return decodeUserType(user, content);
        }
        return type instanceof TupleType tuple ? decodeTuple(tuple, content) : decodeElements(type, content);
    }

    private static byte[] decodeScalar(ScalarType type, JsonNode json) {
        boolean fits = json.isTextual()
                || switch (type) {
                    case BOOLEAN -> json.isBoolean();
                    case TINYINT, SMALLINT, INT, BIGINT, COUNTER, VARINT -> json.isIntegralNumber();
                    case FLOAT, DOUBLE, DECIMAL -> json.isNumber();
                    // Cassandra refuses a number that fits an int, which also catches seconds sent for milliseconds.
                    case TIMESTAMP -> json.isLong();
                    default -> false;
                };
        if (!fits && type == ScalarType.TIMESTAMP && json.isInt()) {
            throw INVALID.exception(
                    "Expected %s, but %s is too small: a timestamp counts milliseconds, not seconds",
                    expectation(type), json);
        }
        if (!fits) {
            throw unexpected(expectation(type), json);
        }
        String text = json.asText();
        if (type == ScalarType.BLOB && !text.startsWith("0x")) {
            throw INVALID.exception("String representation of blob is missing 0x prefix: %s", excerpt(text));
        }
        if (type == ScalarType.DURATION && text.isEmpty()) {
            return ValueText.parse(type, DurationText.ZERO_TEXT);
        }
        return type == ScalarType.BOOLEAN && text.equals(ValueJson.EMPTY_BOOLEAN)
                ? Bytes.EMPTY
                : ValueText.parse(type, text);
    }

    private static String expectation(ScalarType type) {
        return switch (type) {
            case TEXT -> "a UTF-8 string";
            case ASCII -> "an ascii string";
            case INT -> "an int value";
            case TIMESTAMP -> "a long or a datestring representation of a timestamp value";
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, COUNTER, VARINT, FLOAT, DOUBLE, DECIMAL ->
                "a " + type.toCql() + " value";
            default -> "a string representation of a " + type.toCql() + " value";
        };
    }

    private static byte[] decodeElements(CqlType type, JsonNode json) {
        if (!json.isArray()) {
            throw unexpected("a list", json);
        }
        List<byte[]> elements = new ArrayList<>(json.size());
        for (JsonNode element : json) {
            if (element.isNull()) {
                throw INVALID.exception("Invalid null element in %s", type instanceof SetType ? "set" : "list");
            }
            elements.add(decode(type.subtypes().get(0), element));
        }
        return Composites.packCollection(type, elements);
    }

    private static byte[] decodeMap(MapType type, JsonNode json) {
        if (!json.isObject()) {
            throw unexpected("a map", json);
        }
        List<byte[]> entries = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            if (entry.getValue().isNull()) {
                throw INVALID.exception("Invalid null value in map");
            }
            entries.add(decode(type.key(), TextNode.valueOf(entry.getKey())));
            entries.add(decode(type.value(), entry.getValue()));
        }
        return Composites.packMap(type.key(), entries);
    }

    private static byte[] decodeTuple(TupleType type, JsonNode json) {
        if (!json.isArray()) {
            throw unexpected("a list representation of a tuple", json);
        }
        int count = type.elements().size();
        if (json.size() != count) {
            throw INVALID.exception(
                    "Tuple %s items (expected %d): %s",
                    json.size() < count ? "is missing" : "contains extra", count, excerpt(json.toString()));
        }
        List<byte @Nullable []> fields = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            fields.add(ValueJson.fromJson(type.elements().get(i), json.get(i)));
        }
        return Composites.packFields(fields);
    }

    private static byte[] decodeUserType(UserType type, JsonNode json) {
        if (!json.isObject()) {
            throw unexpected("a map", json);
        }
        List<byte @Nullable []> fields =
                new ArrayList<>(Collections.nCopies(type.fieldNames().size(), null));
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            String name = ValueJson.nameOf(entry.getKey());
            int index = type.fieldIndex(name);
            if (index < 0) {
                throw INVALID.exception(
                        "Unknown field '%s' in value of user defined type %s", excerpt(name), type.name());
            }
            fields.set(index, ValueJson.fromJson(type.fieldTypes().get(index), entry.getValue()));
        }
        return Composites.packFields(fields);
    }

    private static MantoException unexpected(String expectation, JsonNode json) {
        return INVALID.exception(
                "Expected %s, but got a JSON %s: %s",
                expectation, json.getNodeType().name().toLowerCase(Locale.ROOT), excerpt(json.toString()));
    }
}
