package io.manto.cql.write;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import io.manto.core.schema.Column;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.ValueText;
import io.manto.core.type.Values;
import io.manto.cql.syntax.Modification;
import io.manto.cql.term.Bindings;
import io.manto.cql.term.Marker;
import io.manto.cql.term.Receiver;
import io.manto.cql.term.Term;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** INSERT JSON: an INSERT of every column, whose bind values, by column id, come out of the document. */
record JsonInsert(JsonRows rows, Term document, boolean defaultUnset, Change insert) implements Change {
    static Change compile(Scope scope, Modification.InsertJson statement) {
        Inserts.checkTable(scope.table());
        Map<Column, Term> values = new LinkedHashMap<>();
        scope.table().columns().forEach(column -> values.put(column, new Marker(column.id(), column.type())));
        return new JsonInsert(
                new JsonRows(scope.table(), false),
                scope.terms().compile(statement.document(), new Receiver("[json]", ScalarType.TEXT)),
                statement.defaultUnset(),
                Inserts.compile(scope, values));
    }

    @Override
    public void addTo(Changes changes, Bindings bindings, long timestamp, int ttl) {
        List<byte @Nullable []> values = Arrays.asList(rows.read(readObject(bindings)));
        if (!defaultUnset) {
            values.replaceAll(value -> Values.isUnset(value) ? null : value);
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
}
