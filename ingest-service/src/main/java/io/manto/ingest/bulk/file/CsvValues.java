package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import com.google.common.base.CharMatcher;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.Values;
import io.manto.ingest.bulk.spelling.Ambiguity;
import io.manto.ingest.bulk.spelling.Spellings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a record into values by column id. */
final class CsvValues {
    private static final CharMatcher SPACE = CharMatcher.whitespace();

    private final CsvSurvey survey;
    private final FileOptions options;
    private final Notes notes;
    private final Spellings spellings;
    private final List<@Nullable Column> columns;
    private final int width;
    private final boolean hasStatics;
    private final boolean hasGuards;

    CsvValues(CsvSurvey survey, Table table, FileOptions options, Notes notes) {
        this.survey = survey;
        this.options = options;
        this.notes = notes;
        columns = survey.layout().columns();
        hasStatics = table.hasStatics();
        width = table.nextColumnId();
        // Semicolons come from where a comma marks decimals, and a point thousands.
        spellings = new Spellings(options.habits(), survey.syntax().separator() != ';');
        hasGuards = !options.csv().keepApostrophes()
                && !survey.quotesAll()
                && !survey.backslashes().areEscapes();
        survey.sample().forEach(this::learnFrom);
    }

    /** The values, or {@code INVALID}, or an {@link Ambiguity}. */
    byte[] @Nullable [] read(CsvRecord record) {
        if (record.fields().size() != columns.size()) {
            throw INVALID.exception(
                    "Expected %d fields, but found %d: %s",
                    columns.size(),
                    record.fields().size(),
                    excerpt(String.join(String.valueOf(survey.syntax().separator()), record.texts())));
        }
        byte[] @Nullable [] values = new byte[width][];
        Arrays.fill(values, Values.UNSET);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            CsvRecord.Field field = record.fields().get(i);
            if (column != null) {
                values[column.id()] = read(record.line(), column, field);
            } else if (!field.isBlank() && !options.skipUnknownColumns()) {
                throw INVALID.exception(
                        "Field %d, '%s', is under no column name. Give --skip-unknown-columns to leave it out",
                        i + 1, excerpt(field.text()));
            }
        }
        return values;
    }

    /** So that a later 25/12/2024 settles an earlier 01/02/2024. */
    private void learnFrom(CsvRecord record) {
        for (int i = 0; i < columns.size() && record.fields().size() == columns.size(); i++) {
            Column column = columns.get(i);
            if (column != null && column.type() instanceof ScalarType type && !type.isText()) {
                spellings.learn(type, record.fields().get(i).text());
            }
        }
    }

    private byte @Nullable [] read(long line, Column column, CsvRecord.Field field) {
        try {
            String text = text(line, column, field);
            return text == null ? null : spellings.read(column.type(), text);
        } catch (MantoException e) {
            throw INVALID.exception("Column %s: %s", column.name(), e.getMessage());
        } catch (Ambiguity e) {
            throw new Ambiguity("column %s: %s", column.name(), String.valueOf(e.getMessage()));
        }
    }

    private @Nullable String text(long line, Column column, CsvRecord.Field field) {
        boolean bare = !field.quoted();
        boolean trimmed = bare && survey.syntax().padded();
        String raw = trimmed ? SPACE.trimFrom(field.text()) : field.text();
        String nullText = options.csv().nullText();
        if ((bare || survey.quotesAll()) && (nullText == null ? raw.isEmpty() : raw.equals(nullText))) {
            boolean isText = column.type() instanceof ScalarType type && type.isText();
            if (isText
                    && nullText == null
                    && column.isPrimaryKey()
                    && survey.backslashes().areEscapes()) {
                // cqlsh writes null and the empty string alike, and only a static row has a null in its key.
                return column.kind() == Column.Kind.PARTITION_KEY || !hasStatics ? "" : null;
            }
            if (!bare && isText && nullText == null) {
                notes.once(
                        "Line %d: every field is quoted, so \"\" is read as null. --null NULL keeps it as text", line);
            }
            return null;
        }
        String text = survey.backslashes().read(field);
        if (text.length() != field.text().length()) {
            notes.once("Line %d: backslashes are read as cqlsh's escapes. --escapes none keeps them", line);
        }
        if (trimmed) {
            return SPACE.trimFrom(text);
        }
        if (bare && options.csv().trim() == null && isPaddedText(column, raw)) {
            notes.once("Line %d: spaces around a text are kept. --trim removes them", line);
        }
        if (!bare && hasGuards && Formulas.isGuarded(text)) {
            notes.once("Line %d: an apostrophe before a formula is removed. --keep-apostrophes keeps it", line);
            return text.substring(1);
        }
        return text;
    }

    private static boolean isPaddedText(Column column, String text) {
        return (text.startsWith(" ") || text.endsWith(" "))
                && column.type() instanceof ScalarType type
                && type.isText();
    }
}
