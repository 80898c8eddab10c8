package io.manto.ingest.bulk.file;

import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.ingest.bulk.file.Backslashes.Origin;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a file shows of how it was written.
 *
 * @param sample the rows in that start
 * @param titles the records above the header
 * @param quotesAll whether every field is quoted, so that quotes cannot tell the empty string from null
 */
record CsvSurvey(
        CsvSyntax syntax,
        CsvLayout layout,
        Backslashes backslashes,
        List<CsvRecord> titles,
        List<CsvRecord> sample,
        boolean quotesAll) {
    static final int HEAD_CHARACTERS = 512 << 10;

    private static final int SAMPLE_RECORDS = 5000;
    private static final Pattern CQLSH_TIMESTAMP =
            Pattern.compile("[\\d-]{10} [\\d:]{8}(\\.\\d{3}|\\.\\d{6})?[+-]\\d{4}");
    private static final Pattern CQLSH_BOOLEAN = Pattern.compile("True|False");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    static CsvSurvey of(String head, boolean hasByteOrderMark, Table table, FileOptions options) {
        Head start = new Head(head, table, options);
        CsvSyntax syntax = start.syntax();
        List<CsvRecord> records = start.sample(syntax, SAMPLE_RECORDS).records();
        CsvLayout layout =
                CsvLayout.of(records.stream().limit(CsvLayout.TOP_RECORDS).toList(), table, options);
        List<CsvRecord> rows =
                records.stream().filter(record -> !layout.isAboveData(record)).toList();
        List<CsvRecord> titles = records.subList(0, Math.max(0, records.size() - rows.size() - 1));
        CsvRecord header = layout.header();
        boolean quotesAll = header != null
                && header.texts().stream().anyMatch(PLAIN_NAME.asMatchPredicate())
                && fields(records.subList(titles.size(), records.size())).allMatch(CsvRecord.Field::quoted);

        boolean unlikeCqlsh = hasByteOrderMark || !titles.isEmpty() || quotesAll || syntax.padded();
        Origin origin = unlikeCqlsh ? Origin.OTHER : origin(head, layout, rows);
        Backslashes backslashes = new Backslashes(options.csv().escapes(), origin, syntax.escapedQuotes());
        fields(rows).forEach(backslashes::observe);
        return new CsvSurvey(
                syntax.with(syntax.padded(), backslashes.areEscapes()), layout, backslashes, titles, rows, quotesAll);
    }

    /** By default cqlsh writes no header, ends lines with CRLF, and spells timestamps as few others do. */
    private static Origin origin(String head, CsvLayout layout, List<CsvRecord> rows) {
        if (layout.header() == null || anyValue(layout, rows, ScalarType.TIMESTAMP, CQLSH_TIMESTAMP)) {
            return Origin.CQLSH;
        }
        boolean endsWithCrlf = head.startsWith("\r", head.indexOf('\n') - 1);
        return endsWithCrlf || anyValue(layout, rows, ScalarType.BOOLEAN, CQLSH_BOOLEAN)
                ? Origin.PERHAPS_CQLSH
                : Origin.OTHER;
    }

    private static boolean anyValue(CsvLayout layout, List<CsvRecord> rows, ScalarType type, Pattern spelling) {
        for (int i = 0; i < layout.columns().size(); i++) {
            Column column = layout.columns().get(i);
            int index = i;
            if (column != null
                    && column.type() == type
                    && rows.stream()
                            .filter(row -> index < row.fields().size())
                            .map(row -> row.fields().get(index).text())
                            .anyMatch(spelling.asMatchPredicate())) {
                return true;
            }
        }
        return false;
    }

    private static Stream<CsvRecord.Field> fields(List<CsvRecord> records) {
        return records.stream().flatMap(record -> record.fields().stream());
    }

    /** Tries ways of cutting the start of a file. */
    private record Head(String text, Table table, FileOptions options) {
        CsvSyntax syntax() {
            FileOptions.Csv given = options.csv();
            Stream<Character> separators =
                    given.separator() == null ? Stream.of(',', ';', '\t', '|') : Stream.of(given.separator());
            CsvSyntax syntax = separators
                    .map(separator -> new CsvSyntax(separator, false, false, given.skipLines()))
                    .map(standard -> standard.with(false, hasEscapedQuotes(standard)))
                    .max(Comparator.comparingLong(this::fit))
                    .orElseThrow();
            return syntax.with(
                    Objects.requireNonNullElse(given.trim(), isPadded(header(syntax))), syntax.escapedQuotes());
        }

        CsvSyntax.Sample sample(CsvSyntax syntax, int most) {
            return syntax.sample(text, text.length() == HEAD_CHARACTERS, most);
        }

        /** The columns that its header names; or, less than that, whether its first row has a field for each. */
        private long fit(CsvSyntax syntax) {
            CsvRecord header = header(syntax);
            if (header != null) {
                return 1 + new ColumnNames(table).count(header);
            }
            List<String> given = options.csv().columns();
            int width = given == null ? table.columns().size() : given.size();
            return sample(syntax, 1).records().stream()
                    .filter(first -> first.fields().size() == width)
                    .count();
        }

        private @Nullable CsvRecord header(CsvSyntax syntax) {
            return Objects.equals(options.csv().header(), false)
                    ? null
                    : CsvLayout.findHeader(sample(syntax, CsvLayout.TOP_RECORDS).records(), new ColumnNames(table));
        }

        /** Whether it is not standard CSV, and is in order once {@code \"} is taken as text. */
        private boolean hasEscapedQuotes(CsvSyntax standard) {
            if (options.csv().escapes() != null) {
                return options.csv().escapes() != Backslashes.Style.NONE;
            }
            if (!text.contains("\\\"")) {
                return false;
            }
            CsvSyntax.Sample plain = sample(standard, SAMPLE_RECORDS);
            boolean broken = !plain.whole()
                    || fields(plain.records())
                            .anyMatch(field -> !field.quoted() && field.text().contains("\\\""));
            return broken && sample(standard.with(false, true), SAMPLE_RECORDS).whole();
        }

        /** As in "id, name": then the spaces around values are layout too. */
        private static boolean isPadded(@Nullable CsvRecord header) {
            return header != null
                    && header.fields().stream()
                            .skip(1)
                            .anyMatch(field -> !field.quoted() && field.text().startsWith(" "));
        }
    }
}
