package io.manto.ingest.bulk.file;

import io.manto.core.bulk.FileEncoder;
import io.manto.core.bulk.FileFormat;
import io.manto.core.bulk.Load;
import io.manto.core.bulk.LoadListener;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.schema.ColumnSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The reader and the writer of each format. Many threads may use it. */
public final class FileFormats {
    private static final long LARGE_ROW_HEAP_BYTES =
            (long) Limits.FILE_CHARACTER_HEAP_BYTES * Limits.FILE_ROW_CHARACTERS;

    private final Semaphore largeRows =
            new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / LARGE_ROW_HEAP_BYTES));

    public static FileEncoder encoder(FileFormat format, List<ColumnSpec> columns) {
        return format == FileFormat.CSV ? new CsvEncoder(columns) : new JsonEncoder(columns, format == FileFormat.JSON);
    }

    public void read(FileFormat format, FileOptions options, InputStream file, Load load, LoadListener listener) {
        try (TextInput text = TextInput.open(file, options.encoding(), largeRows, load::flush)) {
            if (format == FileFormat.CSV) {
                new CsvFile(text, options, load, new Notes(listener)).read();
            } else {
                new JsonFile(text, options, load).read(format);
            }
        } catch (IOException e) {
            throw ErrorCode.PROTOCOL.exception("The file could not be read: %s", e.getMessage());
        }
    }
}
