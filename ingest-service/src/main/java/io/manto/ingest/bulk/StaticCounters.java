package io.manto.ingest.bulk;

import io.manto.core.bulk.FileEncoder;
import io.manto.core.schema.Column;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Exports a static counter with its partition's first row only, since a load adds it for each row that has it. */
final class StaticCounters implements FileEncoder {
    private final FileEncoder encoder;
    private final int keyColumns;
    private final int[] statics;
    private byte[] @Nullable [] previous = new byte[0][];

    StaticCounters(FileEncoder encoder, Table table, List<ColumnSpec> columns) {
        this.encoder = encoder;
        keyColumns = table.partitionKey().size();
        List<String> names =
                table.columns(Column.Kind.STATIC).stream().map(Column::name).toList();
        statics = IntStream.range(0, columns.size())
                .filter(i -> names.contains(columns.get(i).name()))
                .toArray();
    }

    @Override
    public byte[] encode(List<byte[] @Nullable []> rows, boolean lastPage) {
        List<byte[] @Nullable []> once = new ArrayList<>(rows.size());
        for (byte[] @Nullable [] row : rows) {
            byte[] @Nullable [] partition = Arrays.copyOf(row, keyColumns);
            byte[] @Nullable [] copy = row.clone();
            if (Arrays.deepEquals(partition, previous)) {
                Arrays.stream(statics).forEach(i -> copy[i] = null);
            }
            previous = partition;
            once.add(copy);
        }
        return encoder.encode(once, lastPage);
    }
}
