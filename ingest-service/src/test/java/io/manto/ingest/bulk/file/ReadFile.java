package io.manto.ingest.bulk.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Table;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.cql.ddl.SystemKeyspace;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What reading a file gives: each row as CQL literals in the order of SELECT *, each rejection, and any stop. */
final class ReadFile implements Load, LoadListener {
    final List<String> events = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    private final Table table;

    ReadFile(Table table, FileFormat format, String options, InputStream file) {
        this.table = table;
        try {
            addFile(
                    format,
                    Splitter.on(' ')
                            .omitEmptyStrings()
                            .withKeyValueSeparator('=')
                            .split(options),
                    file);
        } catch (MantoException e) {
            events.add("stopped: " + e.getMessage());
        }
    }

    ReadFile(Table table, FileFormat format, String options, String file) {
        this(table, format, options, new ByteArrayInputStream(file.getBytes(UTF_8)));
    }

    static Table table(String columns) {
        return SystemKeyspace.SYSTEM.define("t (" + columns + ")");
    }

    static String show(Table table, byte[][] values) {
        return table.columns().stream()
                .map(column -> Values.isUnset(values[column.id()])
                        ? "unset"
                        : ValueText.toLiteral(column.type(), values[column.id()]))
                .collect(joining(" | "));
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void add(long line, Supplier<byte[][]> row) {
        try {
            events.add(show(table, row.get()));
        } catch (MantoException e) {
            rejected(line, e.getMessage());
        }
    }

    @Override
    public void addFile(FileFormat format, Map<String, String> options, InputStream file) {
        new FileFormats().read(format, FileOptions.parse(format, options), file, this, this);
    }

    @Override
    public void rejected(long line, String cause) {
        events.add("rejected " + line + ": " + cause);
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }

    @Override
    public void written(int rows) {}

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
