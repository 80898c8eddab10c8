package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.TEXT;

import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueJson;
import io.manto.core.type.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** {@code to_json} of any value, and {@code from_json}, which returns whatever type receives it. */
final class JsonFunctions {
    private JsonFunctions() {}

    static Map<String, Function<Call, ScalarFunction>> all() {
        return Map.of(
                "to_json", JsonFunctions::toJson,
                "tojson", JsonFunctions::toJson,
                "from_json", JsonFunctions::fromJson,
                "fromjson", JsonFunctions::fromJson);
    }

    private static ScalarFunction toJson(Call call) {
        call.checkCount(1, 1);
        CqlType type = call.subjectType();
        return new ScalarFunction(call.name(), List.of(type), TEXT, true, (arguments, environment) -> {
            // As to any function, an empty number is null here, though a row's JSON shows it as an empty string.
            byte[] value = arguments[0];
            boolean absent = value != null
                    && value.length == 0
                    && type instanceof ScalarType scalar
                    && !scalar.isEmptyMeaningful();
            String json = ValueJson.toJson(type, absent ? null : value);
            // Each nested call doubles the escapes, so a short statement could otherwise fill the heap.
            if (json.length() > 2 * Limits.COMMAND_BYTES) {
                throw new IllegalArgumentException("the JSON is over the limit of a value's size");
            }
            return Values.ofText(json);
        });
    }

    private static ScalarFunction fromJson(Call call) {
        CqlType type = call.expected();
        if (type == null) {
            throw INVALID.exception("%s() cannot be used in the selection clause of a SELECT statement", call.name());
        }
        return ScalarFunction.strict(call.name(), List.of(TEXT), type, arguments -> {
            try {
                return ValueJson.fromJson(type, ValueJson.readRounding(Values.toText(arguments[0])));
            } catch (MantoException e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        });
    }
}
