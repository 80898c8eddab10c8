package io.manto.gateway.frontend;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.collect.Lists;
import io.manto.core.error.MantoException;
import io.manto.core.schema.ColumnSpec;
import io.manto.core.type.CqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches a client's values to a statement's bind markers. */
public final class Bindings {
    private Bindings() {}

    public static void checkCount(List<ColumnSpec> variables, int count) {
        if (count != variables.size()) {
            throw INVALID.exception(
                    "Invalid amount of bind variables: there were %d markers(?) in CQL but %d bound variables",
                    variables.size(), count);
        }
    }

    /** The values in the markers' order. A {@code ?} has its column's name, and one value may serve many markers. */
    public static <T extends @Nullable Object> List<T> inOrder(List<ColumnSpec> variables, Map<String, T> named) {
        List<T> values = new ArrayList<>(variables.size());
        for (ColumnSpec variable : variables) {
            if (!named.containsKey(variable.name())) {
                throw INVALID.exception("Invalid amount of bind variables: there is no value for %s", variable.name());
            }
            values.add(named.get(variable.name()));
        }
        return values;
    }

    /** Like the other {@code convert}, by name. A name that no marker has is refused. */
    public static <T> List<byte @Nullable []> convert(
            List<ColumnSpec> variables, Map<String, T> named, Converter<T> converter) {
        List<String> names = Lists.transform(variables, ColumnSpec::name);
        for (String name : named.keySet()) {
            if (!names.contains(name)) {
                throw INVALID.exception("There is no bind marker named %s: the names are %s", name, names);
            }
        }
        return convert(variables, inOrder(variables, named), converter);
    }

    /** Converts each value to its marker's type, and names the marker in any error. */
    public static <T> List<byte @Nullable []> convert(
            List<ColumnSpec> variables, List<T> values, Converter<T> converter) {
        checkCount(variables, values.size());
        List<byte @Nullable []> converted = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            ColumnSpec variable = variables.get(i);
            try {
                converted.add(converter.convert(variable.type(), values.get(i)));
            } catch (MantoException e) {
                throw INVALID.exception(
                        "Invalid value %d, for %s of type %s: %s",
                        i + 1, variable.name(), variable.type().toCql(), e.getMessage());
            }
        }
        return converted;
    }

    /** From a protocol's form of a value to Manto's. */
    public interface Converter<T> {
        byte @Nullable [] convert(CqlType type, T value);
    }
}
