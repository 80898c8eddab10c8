package io.manto.core.bulk;

import io.manto.core.schema.Table;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way into one table. Those of one key apply in the order in which they are added. Calls block while
 * storage is behind, and throw what stops the whole load.
 */
public interface Load extends AutoCloseable {
    /** As it was when the load began. */
    Table table();

    /**
     * Adds one row.
     *
     * @param row gives valid values by column id, each of which may be null or unset. If it throws a {@code
     *     MantoException}, the row is rejected.
     */
    void add(long line, Supplier<byte[] @Nullable []> row);

    /** Adds a file's rows. A file that is cut off must throw, since its last row would otherwise pass for whole. */
    void addFile(FileFormat format, Map<String, String> options, InputStream file);

    /** Returns when every row so far is written. */
    void flush();

    /** Flushes, so that a load that is stopped by its input has written all the rows before the fault. */
    @Override
    void close();
}
