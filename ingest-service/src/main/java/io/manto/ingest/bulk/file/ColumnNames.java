package io.manto.ingest.bulk.file;

import com.google.common.base.CharMatcher;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ValueJson;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the column that a heading means: "First Name" is first_name, unless another column is as like it. */
final class ColumnNames {
    private static final CharMatcher GAPS = CharMatcher.whitespace().or(CharMatcher.anyOf("_-"));
    private static final int MOST_CHARACTERS = 1 << 16;

    private final Table table;
    private final Map<String, List<Column>> byLikeness;

    ColumnNames(Table table) {
        this.table = table;
        byLikeness = table.columns().stream().collect(Collectors.groupingBy(column -> likeness(column.name())));
    }

    @Nullable
    Column find(String heading) {
        if (heading.length() > MOST_CHARACTERS) {
            return null;
        }
        String name = Formulas.isGuarded(heading) ? heading.substring(1) : heading;
        Column exact = table.findColumn(name);
        if (exact == null) {
            exact = table.findColumn(CharMatcher.whitespace().trimFrom(name));
        }
        List<Column> alike = byLikeness.getOrDefault(likeness(ValueJson.nameOf(name.strip())), List.of());
        return exact == null && alike.size() == 1 ? alike.get(0) : exact;
    }

    /** How many columns the record names. */
    long count(CsvRecord record) {
        return record.fields().stream()
                .map(field -> find(field.text()))
                .filter(column -> column != null)
                .distinct()
                .count();
    }

    /** The order of cqlsh's COPY TO: the primary key, then the rest by name. */
    List<String> inCopyOrder() {
        Stream<Column> rest = table.columns().stream()
                .filter(column -> !column.isPrimaryKey())
                .sorted(Comparator.comparing(Column::name));
        return Stream.concat(table.primaryKey().stream(), rest)
                .map(Column::name)
                .toList();
    }

    private static String likeness(String name) {
        return GAPS.removeFrom(Normalizer.normalize(name, Normalizer.Form.NFC)).toLowerCase(Locale.ROOT);
    }
}
