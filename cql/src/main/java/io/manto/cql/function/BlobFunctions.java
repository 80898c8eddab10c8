package io.manto.cql.function;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ScalarType.BLOB;

import io.manto.core.error.MantoException;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import java.util.ArrayList;
import java.util.List;

/** {@code int_as_blob}, {@code blob_as_int} and their like, which change a value's type and keep its bytes. */
final class BlobFunctions {
    private BlobFunctions() {}

    static List<ScalarFunction> all() {
        List<ScalarFunction> functions = new ArrayList<>(conversions("varchar", ScalarType.TEXT));
        for (ScalarType type : ScalarType.values()) {
            if (type != BLOB) {
                functions.addAll(conversions(type.toCql(), type));
            }
        }
        return functions;
    }

    private static List<ScalarFunction> conversions(String typeName, ScalarType type) {
        String fromBlob = "blob_as_" + typeName;
        return List.of(
                new ScalarFunction(
                        typeName + "_as_blob", List.of(type), BLOB, true, (arguments, environment) -> arguments[0]),
                ScalarFunction.unary(fromBlob, BLOB, type, blob -> checked(fromBlob, type, blob)));
    }

    private static byte[] checked(String name, ScalarType type, byte[] blob) {
        try {
            type.validate(blob);
            return blob;
        } catch (MantoException e) {
            throw INVALID.exception(
                    "In call to function system.%s, value %s is not a valid binary representation for type %s: %s",
                    name, ValueText.excerpt(ValueText.toPlainText(BLOB, blob)), type.toCql(), e.getMessage());
        }
    }
}
