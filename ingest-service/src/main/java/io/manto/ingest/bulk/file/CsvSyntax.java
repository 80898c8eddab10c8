package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * How a file is cut into fields.
 *
 * @param padded spaces may stand around a quoted field
 * @param escapedQuotes a quote after a backslash is text
 * @param skippedLines how many lines of the file came before the text
 */
record CsvSyntax(char separator, boolean padded, boolean escapedQuotes, int skippedLines) {
    /** @param whole whether its quotes were all in order */
    record Sample(List<CsvRecord> records, boolean whole) {}

    CsvSyntax with(boolean isPadded, boolean hasEscapedQuotes) {
        return new CsvSyntax(separator, isPadded, hasEscapedQuotes, skippedLines);
    }

    /** Gives each record, blank or not, until the reader says no more. Broken quotes stop it with {@code INVALID}. */
    void read(Reader text, Predicate<CsvRecord> reader) {
        read(text, false, reader);
    }

    /**
     * The first records that are not blank.
     *
     * @param cut whether the file goes on, so that the last record may be only a part of one
     */
    Sample sample(String head, boolean cut, int most) {
        List<CsvRecord> records = new ArrayList<>();
        try {
            read(
                    new StringReader(head),
                    cut,
                    record -> record.isBlank() || (records.add(record) && records.size() < most));
        } catch (MantoException broken) {
            return new Sample(records, false);
        }
        boolean lastIsCut = cut && records.size() < most && !records.isEmpty();
        return new Sample(lastIsCut ? records.subList(0, records.size() - 1) : records, true);
    }

    private void read(Reader text, boolean cut, Predicate<CsvRecord> reader) {
        Collector collector = new Collector(skippedLines);
        CsvReader<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(padded)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(cut)
                .maxBufferSize(2 * Limits.FILE_ROW_CHARACTERS)
                .build(collector, escapedQuotes ? Backslashes.hidingEscapedQuotes(text) : text);
        try {
            for (CsvRecord record : records) {
                if (!reader.test(record)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            if (Throwables.getRootCause(e) instanceof MantoException known) {
                throw known;
            }
            throw INVALID.exception(
                    "Line %d: a quoted field is not closed, or goes on after its closing quote. Inside quotes, write"
                            + " a quote as \"\"; if the file has \\\" instead, give --escapes single or --escapes double",
                    collector.line);
        }
    }

    private static final class Collector extends AbstractBaseCsvCallbackHandler<CsvRecord> {
        private final int skippedLines;
        private List<CsvRecord.Field> fields = new ArrayList<>();
        private long line;

        Collector(int skippedLines) {
            this.skippedLines = skippedLines;
        }

        @Override
        protected void handleBegin(long startingLine) {
            line = skippedLines + startingLine;
            fields = new ArrayList<>(fields.size());
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index == Limits.FILE_ROW_FIELDS) {
                throw INVALID.exception("Line %d has over %d fields", line, Limits.FILE_ROW_FIELDS);
            }
            fields.add(new CsvRecord.Field(new String(buffer, offset, length), quoted));
        }

        @Override
        protected CsvRecord buildRecord() {
            return new CsvRecord(line, fields);
        }
    }
}
