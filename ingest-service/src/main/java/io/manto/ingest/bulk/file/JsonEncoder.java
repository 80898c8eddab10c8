package io.manto.ingest.bulk.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.manto.core.bulk.FileEncoder;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.ValueJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object on each line, alone or in an array. */
final class JsonEncoder implements FileEncoder {
    private final List<ColumnSpec> columns;
    private final List<String> keys;
    private final boolean inArray;
    private final StringBuilder json = new StringBuilder();
    private boolean anyRow;

    JsonEncoder(List<ColumnSpec> columns, boolean inArray) {
        this.columns = columns;
        this.inArray = inArray;
        keys = columns.stream()
                .map(column -> ValueJson.quote(column.name()) + ": ")
                .toList();
        json.append(inArray ? "[" : "");
    }

    @Override
    public byte[] encode(List<byte[] @Nullable []> rows, boolean lastPage) {
        for (byte[] @Nullable [] row : rows) {
            if (inArray) {
                json.append(anyRow ? ",\n" : "\n");
            }
            anyRow = true;
            for (int i = 0; i < row.length; i++) {
                json.append(i == 0 ? "{" : ", ").append(keys.get(i));
                ValueJson.appendLossless(json, columns.get(i).type(), row[i]);
            }
            json.append(inArray ? "}" : "}\n");
        }
        byte[] bytes =
                json.append(inArray && lastPage ? "\n]\n" : "").toString().getBytes(UTF_8);
        json.setLength(0);
        return bytes;
    }
}
