package io.manto.core.bulk;

import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Schema;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads rows in bulk, and writes the files that it loads. */
public interface BulkService {
    /**
     * Begins a load, or throws if the table cannot take one.
     *
     * @param permit gives the current schema if the client may write to the table, and throws if not. It is asked again
     *     before each append, so a load ends when its permission does.
     */
    Load begin(String keyspace, String table, Supplier<Schema> permit, LoadListener listener);

    /** For the rows of {@code SELECT *}, which has these columns. */
    FileEncoder encoder(FileFormat format, List<ColumnSpec> columns);

    /** About how far through its table such a row is, from 0 to 1. */
    double position(List<ColumnSpec> columns, byte[] @Nullable [] row);
}
