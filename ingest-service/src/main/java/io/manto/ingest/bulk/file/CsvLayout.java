package io.manto.ingest.bulk.file;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which field is which column.
 *
 * @param header null if the file has none
 * @param columns one for each field; null for a field that is not loaded
 * @param presumed whether nothing but cqlsh's custom gives their order
 */
record CsvLayout(@Nullable CsvRecord header, List<@Nullable Column> columns, boolean presumed) {
    /** How many records may be a title or the header. */
    static final int TOP_RECORDS = 30;

    /** Throws {@code INVALID} unless the file's first records give a layout that the table can take. */
    static CsvLayout of(List<CsvRecord> top, Table table, FileOptions options) {
        ColumnNames names = new ColumnNames(table);
        Boolean hasHeader = options.csv().header();
        CsvRecord header = Objects.equals(hasHeader, false) ? null : findHeader(top, names);
        if (header == null && Objects.equals(hasHeader, true) && !top.isEmpty()) {
            header = top.get(0);
        }
        List<String> given = options.csv().columns();
        if (given != null) {
            return new CsvLayout(header, match(given, "--columns", table, options), false);
        }
        return header == null
                ? new CsvLayout(null, match(names.inCopyOrder(), "The table", table, options), hasHeader == null)
                : new CsvLayout(
                        header, match(header.texts(), "The header on line " + header.line(), table, options), false);
    }

    /**
     * The first record that names the most columns. Below the first line, more than half of its fields must, or it may
     * be a row whose value happens to be a column's name.
     */
    static @Nullable CsvRecord findHeader(List<CsvRecord> top, ColumnNames names) {
        CsvRecord header = null;
        long most = 0;
        for (int i = 0; i < top.size(); i++) {
            CsvRecord record = top.get(i);
            long named = names.count(record);
            long filled =
                    record.fields().stream().filter(field -> !field.isBlank()).count();
            if (named > most && (i == 0 || 2 * named > filled)) {
                header = record;
                most = named;
            }
        }
        return header;
    }

    boolean isAboveData(CsvRecord record) {
        return header != null && record.line() <= header.line();
    }

    private static List<@Nullable Column> match(
            List<String> headings, String source, Table table, FileOptions options) {
        ColumnNames names = new ColumnNames(table);
        String known = excerpt(String.join(", ", names.inCopyOrder()));
        List<@Nullable Column> columns = new ArrayList<>();
        for (String heading : headings) {
            Column column = names.find(heading);
            if (column == null && !heading.isBlank() && !options.skipUnknownColumns()) {
                throw INVALID.exception(
                        "%s has '%s', which is not a column of %s (%s). Rename it, or give --skip-unknown-columns to"
                                + " leave it out, or --columns to name every field, or --header false if it is a row",
                        source, excerpt(heading), table.name(), known);
            }
            if (column != null && columns.contains(column)) {
                throw INVALID.exception("%s has the column %s twice", source, column.name());
            }
            columns.add(column);
        }
        boolean anyRegular =
                columns.stream().anyMatch(column -> column != null && column.kind() == Column.Kind.REGULAR);
        for (Column key : anyRegular || !table.hasStatics() ? table.primaryKey() : table.partitionKey()) {
            if (!columns.contains(key)) {
                throw INVALID.exception("%s lacks the primary key column %s", source, key.name());
            }
        }
        return columns;
    }
}
