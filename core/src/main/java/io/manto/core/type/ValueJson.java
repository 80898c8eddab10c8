package io.manto.core.type;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.manto.core.error.Limits;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values to and from JSON, as CQL's {@code to_json} and {@code from_json} convert them. */
public final class ValueJson {
    /** In any other type the empty string is the empty value, but Cassandra reads it as false. */
    public static final String EMPTY_BOOLEAN = "0x";

    private static final ObjectReader READER = new JsonMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.NESTING)
                            .maxTokenCount(Limits.JSON_TOKENS)
                            .maxNumberLength(3 * Limits.NUMBER_BYTES)
                            .maxStringLength(Math.max(Limits.REQUEST_BYTES, Limits.FILE_ROW_CHARACTERS))
                            .maxNameLength(Limits.REQUEST_BYTES)
                            .build())
                    .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                    .build())
            .readerFor(JsonNode.class)
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    private ValueJson() {}

    /** A JSON document with every digit of its numbers, or {@code INVALID}. */
    public static JsonNode read(String json) {
        return read(json, ExactNumbers::new);
    }

    /** Like {@link #read}, for a request that may hold a password: an error tells where it is, and quotes nothing. */
    public static JsonNode readRequest(String json) {
        try {
            return parse(READER.with(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY), json, ExactNumbers::new);
        } catch (StreamConstraintsException | NumberFormatException e) {
            throw INVALID.exception(
                    "The JSON is nested more than %d deep, or has over %d tokens or too large a number",
                    Limits.NESTING, Limits.JSON_TOKENS);
        } catch (IOException e) {
            JsonLocation place = Objects.requireNonNullElse(
                    e instanceof JsonProcessingException bad ? bad.getLocation() : null, JsonLocation.NA);
            throw INVALID.exception(
                    "Not one JSON document with distinct keys: see line %d, column %d",
                    place.getLineNr(), place.getColumnNr());
        }
    }

    /** A JSON document as CQL reads one: like Cassandra, it takes a number with a fraction or exponent as a double. */
    public static JsonNode readRounding(String json) {
        return read(json, UnaryOperator.identity());
    }

    /** The valid, normalized value that the JSON stands for, or {@code INVALID}. */
    public static byte @Nullable [] fromJson(CqlType type, JsonNode json) {
        return json.isNull() ? null : JsonDecoder.decode(type, json);
    }

    public static String toJson(CqlType type, byte @Nullable [] value) {
        StringBuilder json = new StringBuilder();
        appendJson(json, type, value);
        return json.toString();
    }

    public static void appendJson(StringBuilder json, CqlType type, byte @Nullable [] value) {
        new JsonEncoder(json, false).encode(type, value);
    }

    /** Like {@link #appendJson}, but NaN, the infinities and empty values are strings, which {@link #fromJson} reads. */
    public static void appendLossless(StringBuilder json, CqlType type, byte @Nullable [] value) {
        new JsonEncoder(json, true).encode(type, value);
    }

    /** The text as a JSON string. */
    public static String quote(String text) {
        StringBuilder json = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }

    /** The key of a column or field in a JSON object. A name with capitals has double quotes inside its key. */
    public static String keyOf(String name) {
        return nameOf(name).equals(name) ? name : '"' + name + '"';
    }

    /** The column or field that a key names. As in CQL, only double quotes keep its case. */
    public static String nameOf(String key) {
        return key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"")
                ? key.substring(1, key.length() - 1)
                : key.toLowerCase(Locale.ROOT);
    }

    private static JsonNode read(String json, UnaryOperator<JsonParser> numbers) {
        try {
            return parse(READER, json, numbers);
        } catch (IOException | NumberFormatException e) {
            String cause = e instanceof JsonProcessingException bad ? bad.getOriginalMessage() : e.getMessage();
            throw INVALID.exception(
                    "Could not decode JSON string '%s': %s",
                    ValueText.excerpt(json), ValueText.excerpt(String.valueOf(cause)));
        }
    }

    private static JsonNode parse(ObjectReader reader, String json, UnaryOperator<JsonParser> numbers)
            throws IOException {
        try (JsonParser parser = numbers.apply(reader.createParser(json))) {
            return reader.readValue(parser);
        }
    }

    /** Reads fractions as decimals, except for minus zero, which only a double can hold. */
    private static final class ExactNumbers extends JsonParserDelegate {
        ExactNumbers(JsonParser parser) {
            super(parser);
        }

        @Override
        public NumberTypeFP getNumberTypeFP() throws IOException {
            return getText().equals("-0.0") ? NumberTypeFP.DOUBLE64 : NumberTypeFP.BIG_DECIMAL;
        }
    }
}
