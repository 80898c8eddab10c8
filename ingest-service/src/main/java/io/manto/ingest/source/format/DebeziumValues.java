package io.manto.ingest.source.format;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.primitives.Doubles;
import io.manto.core.error.Limits;
import io.manto.core.type.CqlType;
import io.manto.core.type.ListType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.SetType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Respells Debezium's values as CQL's JSON spells them. What it does not know, it leaves for CQL to take or refuse. */
final class DebeziumValues {
    /** Stands for a large value that an update left alone, and that the database's log therefore lacks. */
    private static final String PLACEHOLDER = "__debezium_unavailable_value";

    private static final Set<String> PLACEHOLDERS =
            Set.of(PLACEHOLDER, Base64.getEncoder().encodeToString(Values.ofText(PLACEHOLDER)));

    private DebeziumValues() {}

    static byte @Nullable [] decode(CqlType type, Datum datum) {
        JsonNode only = datum.json().isArray() && datum.json().size() == 1
                ? datum.json().get(0)
                : datum.json();
        return only.isTextual() && PLACEHOLDERS.contains(only.textValue())
                ? Values.UNSET
                : ValueJson.fromJson(type, respell(type, datum));
    }

    private static JsonNode respell(CqlType type, Datum datum) {
        JsonNode json = datum.json();
        if (type instanceof ScalarType scalar && !json.isNull()) {
            return respellScalar(scalar, datum);
        }
        if ((type instanceof ListType || type instanceof SetType) && json.isArray()) {
            ArrayNode elements = JsonNodeFactory.instance.arrayNode(json.size());
            for (int i = 0; i < json.size(); i++) {
                elements.add(respell(type.subtypes().get(0), datum.element(i)));
            }
            return elements;
        }
        if (json.isObject()) {
            ObjectNode fields = JsonNodeFactory.instance.objectNode();
            json.fieldNames().forEachRemaining(name -> fields.set(name, respellField(type, name, datum.field(name))));
            return fields;
        }
        return json;
    }

    private static JsonNode respellField(CqlType owner, String name, Datum field) {
        if (owner instanceof UserType user && user.fieldIndex(ValueJson.nameOf(name)) >= 0) {
            return respell(user.fieldTypes().get(user.fieldIndex(ValueJson.nameOf(name))), field);
        }
        return owner instanceof MapType map ? respell(map.value(), field) : field.json();
    }

    private static JsonNode respellScalar(ScalarType type, Datum datum) {
        JsonNode json = datum.json();
        if (json.path("scale").isInt() && json.path("value").isTextual()) {
            return decimal(json.get("value"), json.get("scale"));
        }
        if (json.isTextual() && datum.logicalType().equals("org.apache.kafka.connect.data.Decimal")) {
            return decimal(json, datum.schema().path("parameters").path("scale"));
        }
        return switch (type) {
            case DATE, TIME, TIMESTAMP, DURATION -> DebeziumTimes.respell(type, datum);
            case DECIMAL -> checkNotBinary(json);
            case BLOB ->
                json.isTextual() ? TextNode.valueOf("0x" + HexFormat.of().formatHex(base64(json))) : json;
            // MySQL's BOOLEAN is a TINYINT.
            case BOOLEAN -> json.isInt() && json.intValue() >>> 1 == 0 ? BooleanNode.valueOf(json.asBoolean()) : json;
            default -> json;
        };
    }

    private static JsonNode decimal(JsonNode unscaled, JsonNode scale) {
        byte[] digits = base64(unscaled);
        if (digits.length == 0 || digits.length > Limits.NUMBER_BYTES || scale.isMissingNode()) {
            throw INVALID.exception("A decimal needs a scale, and 1 to %d bytes", Limits.NUMBER_BYTES);
        }
        return TextNode.valueOf(new BigDecimal(new BigInteger(digits), scale.asInt()).toString());
    }

    private static JsonNode checkNotBinary(JsonNode json) {
        if (json.isTextual() && Doubles.tryParse(json.textValue()) == null) {
            throw INVALID.exception(
                    "%s is not a number. A binary decimal has its scale only in a schema: "
                            + "enable the converter's schemas, or set decimal.handling.mode=string",
                    ValueText.excerpt(json.toString()));
        }
        return json;
    }

    private static byte[] base64(JsonNode text) {
        try {
            return Base64.getDecoder().decode(text.textValue());
        } catch (IllegalArgumentException e) {
            throw INVALID.exception("%s is not base64", ValueText.excerpt(text.toString()));
        }
    }
}
