package io.manto.gateway.rest;

import static io.manto.core.error.ErrorCode.INVALID;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.ValueJson;
import io.manto.core.type.Values;
import io.manto.gateway.engine.Options;
import io.manto.gateway.engine.Prepared;
import io.manto.gateway.frontend.Bindings;
import io.manto.gateway.frontend.Requests;
import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /v1/cql}. A field that is null counts as absent. */
record CqlRequest(
        String cql,
        @Nullable String keyspace,
        JsonNode values,
        int pageSize,
        byte @Nullable [] pagingState,
        boolean trace) {
    private static final List<String> FIELDS =
            List.of("cql", "keyspace", "values", "page_size", "paging_state", "trace");

    static CqlRequest parse(byte[] body) {
        if (!Utf8.isWellFormed(body)) {
            throw INVALID.exception("The body is not valid UTF-8");
        }
        JsonNode json = ValueJson.readRequest(Values.toText(body));
        if (!json.isObject() || !json.path("cql").isTextual()) {
            throw INVALID.exception("The body must be a JSON object with the statement as a string in \"cql\"");
        }
        json.fieldNames().forEachRemaining(name -> {
            if (!FIELDS.contains(name)) {
                throw INVALID.exception("Unknown field \"%s\": the fields are %s", name, String.join(", ", FIELDS));
            }
        });
        return new CqlRequest(
                json.path("cql").textValue(),
                field(json, "keyspace", JsonNode::isTextual, "a string").textValue(),
                field(json, "values", JsonNode::isContainerNode, "an array or an object"),
                field(json, "page_size", JsonNode::isInt, "a whole number of 32 bits")
                        .intValue(),
                decodePagingState(field(json, "paging_state", JsonNode::isTextual, "a string")
                        .asText()),
                field(json, "trace", JsonNode::isBoolean, "true or false").booleanValue());
    }

    Options optionsFor(Prepared statement) {
        return new Options(
                bind(statement.variables()),
                Requests.pageSize(statement, pageSize),
                pagingState,
                Mutation.NO_TIMESTAMP,
                Requests.traceId(trace));
    }

    private List<byte @Nullable []> bind(List<ColumnSpec> variables) {
        return values.isObject()
                ? Bindings.convert(variables, ImmutableMap.copyOf(values.properties()), ValueJson::fromJson)
                : Bindings.convert(variables, ImmutableList.copyOf(values), ValueJson::fromJson);
    }

    private static JsonNode field(JsonNode json, String name, Predicate<JsonNode> fits, String expectation) {
        if (!json.hasNonNull(name)) {
            return MissingNode.getInstance();
        }
        if (!fits.test(json.path(name))) {
            throw INVALID.exception("\"%s\" must be %s", name, expectation);
        }
        return json.path(name);
    }

    private static byte @Nullable [] decodePagingState(String text) {
        try {
            return text.isEmpty() ? null : Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.PROTOCOL.exception("Invalid value for the paging state: it is not base64");
        }
    }
}
