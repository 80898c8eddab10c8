package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.CONFIGURATION;
import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.cql.syntax.SchemaStatement;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** CREATE SOURCE. A source lives in the keyspace of its table. */
final class CreateSource {
    private static final String FORMAT = "format";
    /** Kafka's rule, less room for the suffix of the topic of rejects. */
    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,240}");

    private CreateSource() {}

    static DdlResult apply(SchemaStatement.CreateSource statement, Scope scope) {
        Source.Format format = new OptionReader(statement.options(), Set.of(FORMAT))
                .text(FORMAT)
                .map(CreateSource::format)
                .orElse(Source.Format.JSON);
        String name = statement.name().name();
        NameRules.check("Source", name);
        checkTopic(statement.topic());
        Table table = table(statement, scope);
        if (table.isCounter() && format == Source.Format.DEBEZIUM) {
            throw INVALID.exception(
                    "A Debezium source cannot write to a counter table: its events hold totals, not increments");
        }
        if (scope.schema().findSource(table.keyspace(), name) != null) {
            return scope.unchangedIf(statement.ifNotExists(), INVALID.exception("Source '%s' already exists", name));
        }
        scope.editor()
                .put(new Source(scope.editor().newId(), table.keyspace(), name, statement.topic(), table.id(), format));
        return scope.finishQuietly();
    }

    private static Table table(SchemaStatement.CreateSource statement, Scope scope) {
        String keyspace = scope.existingKeyspace(
                        statement.name().keyspace() != null ? statement.name() : statement.table())
                .name();
        if (!statement.table().keyspaceOr(keyspace).equals(keyspace)) {
            throw INVALID.exception("Cannot create a source for a table in a different keyspace");
        }
        Table table = scope.schema().findTable(keyspace, statement.table().name());
        if (table == null) {
            throw INVALID.exception(
                    "Table '%s.%s' doesn't exist", keyspace, statement.table().name());
        }
        if (table.isView()) {
            throw INVALID.exception("A source cannot write to a materialized view");
        }
        return table;
    }

    private static void checkTopic(String topic) {
        if (!TOPIC.matcher(topic).matches()) {
            throw INVALID.exception(
                    "A topic's name has 1 to 240 letters, digits, dots, underscores or hyphens (got '%s')", topic);
        }
        // Manto's own topics hold every table's data.
        if (topic.startsWith("manto.") || topic.startsWith("__")) {
            throw INVALID.exception("Topics that start with 'manto.' or '__' are internal, and cannot be sources");
        }
    }

    private static Source.Format format(String text) {
        return Arrays.stream(Source.Format.values())
                .filter(format -> Ascii.equalsIgnoreCase(format.name(), text))
                .findFirst()
                .orElseThrow(() -> CONFIGURATION.exception("Unknown format '%s': use 'json' or 'debezium'", text));
    }
}
