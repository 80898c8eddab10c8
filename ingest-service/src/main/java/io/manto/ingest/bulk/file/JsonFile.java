package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.core.bytes.Bytes;
import io.manto.core.error.Limits;
import io.manto.core.schema.Column;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.cql.write.JsonRows;
import io.manto.ingest.bulk.spelling.Ambiguity;
import io.manto.ingest.bulk.spelling.Spellings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.apache.commons.io.input.TeeReader;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/** Cuts JSON or JSON Lines into objects, and adds each as a row. */
final class JsonFile {
    /** It only finds where each row ends. Reading the row has tighter limits, and breaking those rejects that row. */
    private static final JsonFactory SCANNER = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Limits.FILE_ROW_CHARACTERS)
                    .maxStringLength(Limits.FILE_ROW_CHARACTERS)
                    .maxNameLength(Limits.FILE_ROW_CHARACTERS)
                    .build())
            .build();
    /** How a document begins that is not JSON Lines, whatever its name says. */
    private static final Pattern DOCUMENT_START = Pattern.compile("(?s)\\s*(?:\\[\\s*[{\\]]|\\{ *\\R\\s+\").*");

    private static final int PEEK_CHARACTERS = 16;
    private static final int KEPT_CHARACTERS = 64 << 10;

    private final TextInput text;
    private final FileOptions options;
    private final Load load;
    private final JsonRows rows;
    private final Spellings spellings;

    JsonFile(TextInput text, FileOptions options, Load load) {
        this.text = text;
        this.options = options;
        this.load = load;
        rows = new JsonRows(load.table());
        spellings = new Spellings(options.habits(), true);
    }

    void read(FileFormat format) throws IOException {
        BufferedReader reader = new BufferedReader(text);
        if (format == FileFormat.JSON || isOneDocument(reader)) {
            readDocument(reader);
            return;
        }
        long line = 1;
        for (String json = reader.readLine(); json != null; json = reader.readLine()) {
            if (!json.isBlank()) {
                add(line, json);
            }
            text.rowRead(++line);
        }
    }

    private static boolean isOneDocument(BufferedReader reader) throws IOException {
        char[] start = new char[PEEK_CHARACTERS];
        reader.mark(start.length);
        int count = Math.max(0, reader.read(start));
        reader.reset();
        return DOCUMENT_START.matcher(new String(start, 0, count)).matches();
    }

    /** There is no telling where the next row begins after a syntax error, so one stops the load. */
    private void readDocument(Reader reader) throws IOException {
        StringBuilder kept = new StringBuilder();
        long dropped = 0;
        try (JsonParser parser = SCANNER.createParser(new TeeReader(reader, new StringBuilderWriter(kept)))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                long line = parser.currentTokenLocation().getLineNr();
                int start = (int) (parser.currentTokenLocation().getCharOffset() - dropped);
                boolean isOuterBracket = token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY
                                && parser.getParsingContext().getNestingDepth() == 1);
                if (!isOuterBracket) {
                    parser.skipChildren().finishToken();
                }
                int end = (int) (parser.currentLocation().getCharOffset() - dropped);
                if (!isOuterBracket) {
                    add(line, kept.substring(start, end));
                }
                text.rowRead(parser.currentLocation().getLineNr());
                if (end > KEPT_CHARACTERS) {
                    kept.delete(0, end);
                    dropped += end;
                }
            }
        } catch (JsonProcessingException e) {
            throw INVALID.exception(
                    "%s is not valid JSON: %s",
                    e.getLocation() == null
                            ? "The file"
                            : "Line " + e.getLocation().getLineNr(),
                    excerpt(e.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting) at .*", "")));
        }
    }

    private void add(long line, String json) {
        try {
            load.add(line, () -> rows.read(known(parse(json)), this::decode));
        } catch (Ambiguity e) {
            throw INVALID.exception("Line %d, %s", line, e.getMessage());
        }
    }

    private static JsonNode parse(String json) {
        JsonNode row = ValueJson.read(json);
        if ((json.contains("\\ud") || json.contains("\\uD"))
                && !UTF_8.newEncoder().canEncode(row.toString())) {
            throw INVALID.exception("An escape is half of a surrogate pair, which is not text: %s", excerpt(json));
        }
        return row;
    }

    private JsonNode known(JsonNode row) {
        if (options.skipUnknownColumns() && row instanceof ObjectNode object) {
            Iterators.removeIf(object.fieldNames(), key -> rows.findColumn(key) == null);
        }
        return row;
    }

    /** JSON has no dates, so a string may spell a date or a number in any way that a CSV field may. */
    private byte @Nullable [] decode(String key, Column column, JsonNode json) {
        if (json.isFloatingPointNumber() && column.type() instanceof ScalarType number && number.isNumber()) {
            // Tools that keep numbers as doubles write 12 as 12.0. And 1e999 must not pass for infinity.
            return spellings.element(number, json.asText());
        }
        if (!(column.type() instanceof ScalarType type) || type.isText() || !json.isTextual()) {
            return ValueJson.fromJson(column.type(), json);
        }
        if (type.hasEmptyValue() && isEmptyValue(type, json.textValue())) {
            return Bytes.EMPTY;
        }
        try {
            return spellings.read(type, json.textValue());
        } catch (Ambiguity e) {
            throw new Ambiguity("column %s: %s", column.name(), String.valueOf(e.getMessage()));
        }
    }

    private static boolean isEmptyValue(ScalarType type, String text) {
        return text.isEmpty() || (type == ScalarType.BOOLEAN && text.equals(ValueJson.EMPTY_BOOLEAN));
    }
}
