package io.manto.core.row;

import com.google.common.base.Ascii;
import io.manto.core.key.RowKey;
import io.manto.core.schema.Table;
import io.manto.core.type.Identifiers;
import io.manto.core.type.ValueText;
import java.util.stream.Collectors;

/** A row's primary key, for a person. */
public final class KeyText {
    private static final int BLAMED_CHARACTERS = 200;

    private KeyText() {}

    /** As a WHERE clause. Without clustering values, as for a static row, it names the partition. */
    public static String of(Table table, RowKey key) {
        Row row = Row.empty(key);
        return table.primaryKey().stream()
                .filter(column -> row.value(column) != null)
                .map(column -> Identifiers.quoteIfNeeded(column.name()) + " = "
                        + ValueText.toLiteral(column.type(), row.value(column)))
                .collect(Collectors.joining(" AND "));
    }

    /** Why an index or view has failed, with the row that has to be corrected. */
    public static String blame(String reason, Table table, RowKey key) {
        return "%s (in %s WHERE %s)".formatted(reason, table, Ascii.truncate(of(table, key), BLAMED_CHARACTERS, "..."));
    }
}
