package io.manto.ingest.bulk;

import static io.manto.core.error.ErrorCode.INVALID;

import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.core.command.Mutation;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.cql.write.RowWriter;
import io.manto.ingest.bulk.file.FileFormats;
import io.manto.ingest.bulk.file.FileOptions;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks each row against its table, and follows the schema and the client's permission while the load lasts. */
final class TableLoad implements Load {
    /** A row and its partition's static row. */
    private static final int ROW_BYTES = 2 * Limits.ROW_BYTES;
    /** No lighter row is too large for one command. */
    private static final long HEAVY = 1 << 20;

    private final Table table;
    private final Supplier<Schema> permit;
    private final Appender appender;
    private final FileFormats formats;
    private final LoadListener listener;

    private Schema schema;
    private RowWriter writer;
    private int width;
    private boolean dryRun;

    TableLoad(
            String keyspace,
            String name,
            Supplier<Schema> permit,
            Appender appender,
            FileFormats formats,
            LoadListener listener) {
        this.permit = permit;
        this.appender = appender;
        this.formats = formats;
        this.listener = listener;
        schema = permit.get();
        table = schema.table(keyspace, name);
        writer = new RowWriter(schema, table, ROW_BYTES);
        width = table.nextColumnId();
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public void add(long line, Supplier<byte[] @Nullable []> row) {
        long weight;
        List<List<Mutation>> parts;
        try {
            byte[] @Nullable [] values = widen(row.get());
            weight = weigh(values);
            List<Mutation> mutations = writer.insert(values);
            parts = weight < HEAVY ? List.of(mutations) : RowParts.of(table, mutations);
        } catch (MantoException e) {
            listener.rejected(line, e.getMessage());
            return;
        }
        if (dryRun || parts.size() == 1) {
            appender.add(line, dryRun ? List.of() : parts.get(0), weight);
        } else {
            appender.addInParts(line, parts);
        }
        if (appender.isFull()) {
            append();
        }
    }

    @Override
    public void addFile(FileFormat format, Map<String, String> options, InputStream file) {
        FileOptions parsed = FileOptions.parse(format, options);
        dryRun = parsed.dryRun();
        formats.read(format, parsed, file, this, listener);
    }

    @Override
    public void flush() {
        append();
        appender.settle();
    }

    @Override
    public void close() {
        try {
            append();
        } finally {
            appender.settle();
        }
    }

    private void append() {
        if (!appender.isEmpty()) {
            long checkedAgainst = schema.version();
            follow(permit.get());
            appender.append(checkedAgainst);
        }
    }

    /** A new column or index does no harm, but rows were read for the columns that the table had at first. */
    private void follow(Schema current) {
        if (current.version() == schema.version()) {
            return;
        }
        Table now = current.findTable(table.id());
        if (now == null || !now.columns().containsAll(table.columns())) {
            throw INVALID.exception("The table %s was dropped, or its columns changed, during the load", table.name());
        }
        schema = current;
        writer = new RowWriter(current, now, ROW_BYTES);
        width = now.nextColumnId();
    }

    private byte[] @Nullable [] widen(byte[] @Nullable [] values) {
        if (values.length == width) {
            return values;
        }
        byte[] @Nullable [] wide = Arrays.copyOf(values, width);
        Arrays.fill(wide, values.length, width, Values.UNSET);
        return wide;
    }

    /** No less than its mutations take in the log, where a key is escaped and a static row repeats it. */
    private static long weigh(byte[] @Nullable [] values) {
        long bytes = 64;
        for (byte[] value : values) {
            bytes += 16 + (value == null ? 0 : 4L * value.length);
        }
        return bytes;
    }
}
