package io.manto.cql.ddl;

import static io.manto.core.error.ErrorCode.SYNTAX;

import com.google.common.base.Ascii;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.manto.cql.syntax.Options;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a WITH clause. As in Cassandra, an unknown name or a value of the wrong form is a syntax error. */
final class OptionReader {
    private final Options options;

    OptionReader(Options options, Set<String> known) {
        this.options = options;
        for (String name : options.names()) {
            if (!known.contains(name)) {
                throw SYNTAX.exception("Unknown property '%s'", name);
            }
        }
    }

    Optional<String> text(String name) {
        if (options.maps().containsKey(name)) {
            throw SYNTAX.exception("Invalid value for property '%s'. It should be a string", name);
        }
        return Optional.ofNullable(options.values().get(name));
    }

    Optional<Map<String, String>> map(String name) {
        if (options.values().containsKey(name)) {
            throw SYNTAX.exception("Invalid value for property '%s'. It should be a map.", name);
        }
        return Optional.ofNullable(options.maps().get(name));
    }

    static boolean flag(String name, String text) {
        return switch (Ascii.toLowerCase(text)) {
            case "1", "true", "yes" -> true;
            case "0", "false", "no" -> false;
            default -> throw SYNTAX.exception("Invalid boolean value %s for '%s'", text, name);
        };
    }

    static int integer(String name, String text) {
        Integer value = Ints.tryParse(text);
        if (value == null) {
            throw SYNTAX.exception("Invalid integer value %s for '%s'", text, name);
        }
        return value;
    }

    static double decimal(String name, String text) {
        Double value = Doubles.tryParse(text);
        if (value == null) {
            throw SYNTAX.exception("Invalid double value %s for '%s'", text, name);
        }
        return value;
    }
}
