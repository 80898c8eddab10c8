package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import io.manto.core.bulk.Load;
import io.manto.core.error.MantoException;
import io.manto.ingest.bulk.spelling.Ambiguity;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Surveys the start of a CSV file, and then adds each of its rows. */
final class CsvFile {
    private final TextInput text;
    private final FileOptions options;
    private final Load load;
    private final Notes notes;

    CsvFile(TextInput text, FileOptions options, Load load, Notes notes) {
        this.text = text;
        this.options = options;
        this.load = load;
        this.notes = notes;
    }

    void read() throws IOException {
        BufferedReader reader = new BufferedReader(text);
        for (int line = 1; line <= options.csv().skipLines() && reader.readLine() != null; line++) {
            text.rowRead(line + 1L);
        }
        CsvSurvey survey = CsvSurvey.of(peek(reader), text.hasByteOrderMark(), load.table(), options);
        CsvValues values = new CsvValues(survey, load.table(), options, notes);
        checkTitles(survey.titles(), values);
        if (survey.layout().presumed() && !survey.sample().isEmpty()) {
            checkFirstRow(survey.sample().get(0), values);
        }
        survey.syntax().read(reader, record -> {
            if (!record.isBlank() && !survey.layout().isAboveData(record)) {
                add(record, values);
            }
            text.rowRead(record.line() + 1);
            return true;
        });
    }

    private static String peek(BufferedReader reader) throws IOException {
        char[] head = new char[CsvSurvey.HEAD_CHARACTERS];
        reader.mark(head.length + 1);
        int count = IOUtils.read(reader, head);
        reader.reset();
        return new String(head, 0, count);
    }

    private void checkTitles(List<CsvRecord> titles, CsvValues values) {
        for (CsvRecord title : titles) {
            if (title.fields().stream().noneMatch(CsvRecord.Field::isBlank) && faultOf(title, values) == null) {
                throw INVALID.exception(
                        "Line %d, '%s', is above the header and could be a row. Give --skip-lines %d if it is a title,"
                                + " or --header false if the file has no header",
                        title.line(),
                        shown(title),
                        titles.get(titles.size() - 1).line());
            }
        }
        if (!titles.isEmpty()) {
            notes.once(
                    "Line %d: all above the header is skipped, from '%s' on",
                    titles.get(0).line(), shown(titles.get(0)));
        }
    }

    /** It could as well be a header with other names, or a row in another order. */
    private void checkFirstRow(CsvRecord first, CsvValues values) {
        String order = excerpt(String.join(", ", new ColumnNames(load.table()).inCopyOrder()));
        String fault = faultOf(first, values);
        if (fault != null) {
            throw INVALID.exception(
                    "Line %d, '%s', is neither a header nor a row of %s (%s). Give the fields' columns with --columns,"
                            + " and --header true if that line is to be skipped; or see --separator",
                    first.line(), shown(first), order, fault);
        }
        notes.once("The file has no header, so its fields are read as %s. --columns gives another order", order);
    }

    private static @Nullable String faultOf(CsvRecord record, CsvValues values) {
        try {
            values.read(record);
            return null;
        } catch (MantoException e) {
            return e.getMessage();
        } catch (Ambiguity stillARow) {
            return null;
        }
    }

    private void add(CsvRecord record, CsvValues values) {
        try {
            load.add(record.line(), () -> values.read(record));
        } catch (Ambiguity e) {
            throw INVALID.exception("Line %d, %s", record.line(), e.getMessage());
        }
    }

    private static String shown(CsvRecord record) {
        return excerpt(String.join(",", record.texts()));
    }
}
