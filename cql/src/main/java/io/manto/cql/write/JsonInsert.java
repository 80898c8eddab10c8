package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Column;
import io.manto.core.schema.Table;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Modification;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Marker;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** INSERT JSON: an INSERT of every column, whose bind values, by column id, come out of the document. */
record JsonInsert(Table table, Term document, boolean defaultUnset, Change insert) implements Change {
    static Change compile(Scope scope, Modification.InsertJson statement) {
        Inserts.checkTable(scope.table());
        Map<Column, Term> values = new LinkedHashMap<>();
        scope.table().columns().forEach(column -> values.put(column, new Marker(column.id(), column.type())));
        return new JsonInsert(
                scope.table(),
                scope.terms().compile(statement.document(), new Receiver("[json]", ScalarType.TEXT)),
                statement.defaultUnset(),
                Inserts.compile(scope, values));
    }

    @Override
    public void addTo(Changes changes, Bindings bindings, long timestamp, int ttl) {
        List<byte @Nullable []> values =
                new ArrayList<>(Collections.nCopies(table.nextColumnId(), defaultUnset ? Values.UNSET : null));
        for (Map.Entry<String, JsonNode> field : readObject(bindings).properties()) {
            String name = ValueJson.nameOf(field.getKey());
            Column column = table.findColumn(name);
            if (column == null) {
                throw INVALID.exception("JSON values map contains unrecognized column: %s", ValueText.excerpt(name));
            }
            values.set(column.id(), decode(column, field.getValue()));
        }
        insert.addTo(changes, new Bindings(values, bindings.environment()), timestamp, ttl);
    }

    @Override
    public List<Integer> partitionKeyVariables() {
        return List.of();
    }

    @Override
    public boolean editsStatics() {
        return insert.editsStatics();
    }

    @Override
    public boolean namesRegularRows() {
        return insert.namesRegularRows();
    }

    @Override
    public void checkForConditions() {
        insert.checkForConditions();
    }

    private JsonNode readObject(Bindings bindings) {
        byte[] text = document.evaluate(bindings);
        JsonNode json = text == null || Values.isUnset(text) ? null : ValueJson.readRounding(Values.toText(text));
        if (json == null || json.isNull()) {
            throw INVALID.exception("Got null for INSERT JSON values");
        }
        if (!json.isObject()) {
            throw INVALID.exception("Could not decode JSON string as a map: %s", ValueText.excerpt(json.toString()));
        }
        return json;
    }

    private static byte @Nullable [] decode(Column column, JsonNode json) {
        try {
            return ValueJson.fromJson(column.type(), json);
        } catch (MantoException e) {
            throw INVALID.exception("Error decoding JSON value for %s: %s", column.name(), e.getMessage());
        }
    }
}
