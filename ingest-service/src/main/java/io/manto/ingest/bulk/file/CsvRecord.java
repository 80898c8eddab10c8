package io.manto.ingest.bulk.file;

import com.google.common.base.CharMatcher;
import java.util.List;

/**
 * The fields of one row.
 *
 * @param line on which it begins
 */
record CsvRecord(long line, List<Field> fields) {
    record Field(String text, boolean quoted) {
        boolean isBlank() {
            return quoted ? text.isEmpty() : CharMatcher.whitespace().matchesAllOf(text);
        }
    }

    /** No row is all empty, since a partition key cannot be, unless it has several columns and they are quoted. */
    boolean isBlank() {
        for (Field field : fields) {
            if (field.quoted() || !field.isBlank()) {
                return false;
            }
        }
        return true;
    }

    List<String> texts() {
        return fields.stream().map(Field::text).toList();
    }
}
