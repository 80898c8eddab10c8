package io.manto.ingest.bulk.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.manto.core.bulk.FileEncoder;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.ingest.bulk.spelling.Spellings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * RFC 4180 with a header, in which null is nothing and the empty string is a pair of quotes. Lines end with a bare line
 * feed, which is one of the things that tell it from a file of cqlsh's, whose backslashes are escapes.
 */
final class CsvEncoder implements FileEncoder, QuoteStrategy {
    private final CqlType[] types;
    private final ByteArrayOutputStream page = new ByteArrayOutputStream();
    private final CsvWriter csv;

    CsvEncoder(List<ColumnSpec> columns) {
        types = columns.stream().map(ColumnSpec::type).toArray(CqlType[]::new);
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(this)
                .build(page, UTF_8);
        csv.writeRecord(
                columns.stream().map(column -> Formulas.guard(column.name())).toList());
    }

    @Override
    public byte[] encode(List<byte[] @Nullable []> rows, boolean lastPage) {
        @Nullable String[] fields = new String[types.length];
        for (byte[] @Nullable [] row : rows) {
            for (int i = 0; i < fields.length; i++) {
                fields[i] = row[i] == null ? null : field(types[i], row[i]);
            }
            csv.writeRecord(fields);
        }
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = page.toByteArray();
        page.reset();
        return bytes;
    }

    private static String field(CqlType type, byte[] value) {
        String spelled = Spellings.write(type, value);
        boolean isNumber = type instanceof ScalarType scalar && scalar.isNumber() && !spelled.equals("-Infinity");
        return isNumber ? spelled : Formulas.guard(spelled);
    }

    @Override
    public boolean quoteEmpty(int line, int field) {
        return true;
    }

    /** Where the separator is a semicolon or a tab, a spreadsheet would begin a cell, and perhaps a formula, at one. */
    @Override
    public boolean quoteValue(int line, int field, String value) {
        return value.charAt(0) == '\''
                || CharMatcher.whitespace().matches(value.charAt(0))
                || CharMatcher.whitespace().matches(value.charAt(value.length() - 1))
                || value.indexOf(';') >= 0
                || value.indexOf('\t') >= 0
                || Ascii.equalsIgnoreCase(value, "null");
    }
}
