package io.manto.ingest.bulk.spelling;

import static io.manto.core.error.ErrorCode.INVALID;
import static io.manto.core.type.ValueText.excerpt;

import com.google.common.base.Ascii;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.type.Composites;
import io.manto.core.type.CqlType;
import io.manto.core.type.MapType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.TupleType;
import io.manto.core.type.UserType;
import io.manto.core.type.ValueJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A collection, tuple or user type, written as in CQL or in JSON. CQL's parser won't do: cqlsh leaves dates, times and
 * field names without quotes, and writes a null as nothing. The type says what comes next, so depth is bounded by it.
 */
final class CompositeSpelling {
    private final String text;
    private final Spellings spellings;
    private int position;
    private int values;

    CompositeSpelling(String text, Spellings spellings) {
        this.text = text;
        this.spellings = spellings;
    }

    byte[] readWhole(CqlType type) {
        byte[] value = composite(type);
        if (peek() != 0 || position < text.length()) {
            throw expected("the end");
        }
        return value;
    }

    private byte @Nullable [] value(CqlType type, boolean isKey) {
        if (++values > Limits.JSON_TOKENS) {
            throw INVALID.exception("it has over %d values", Limits.JSON_TOKENS);
        }
        char first = peek();
        if (first == '\'' || first == '"') {
            String content = first == '"' ? jsonString() : cqlString();
            return type instanceof ScalarType scalar
                    ? spellings.element(scalar, content)
                    : new CompositeSpelling(content, spellings).readWhole(type);
        }
        if (first == '[' || first == '{' || first == '(') {
            if (type instanceof ScalarType) {
                throw expected("a value of type " + type.toCql());
            }
            return composite(type);
        }
        String word = word(isKey, type == ScalarType.TIME || type == ScalarType.TIMESTAMP || type == ScalarType.INET);
        if (word.isEmpty() || Ascii.equalsIgnoreCase(word, "null")) {
            return null;
        }
        if (!(type instanceof ScalarType scalar)) {
            throw expected("a value of type " + type.toCql());
        }
        return spellings.element(scalar, word);
    }

    private byte[] composite(CqlType type) {
        if (type instanceof UserType user) {
            return userType(user);
        }
        List<CqlType> types = type.subtypes();
        if (type instanceof TupleType) {
            List<byte @Nullable []> fields = new ArrayList<>();
            each("([", () -> {
                if (fields.size() == types.size()) {
                    throw expected("only " + types.size() + " fields");
                }
                fields.add(value(types.get(fields.size()), false));
            });
            while (fields.size() < types.size()) {
                fields.add(null);
            }
            return Composites.packFields(fields);
        }
        List<byte[]> parts = new ArrayList<>();
        if (type instanceof MapType map) {
            each("{", () -> {
                parts.add(present(value(map.key(), true)));
                expect(':');
                parts.add(present(value(map.value(), false)));
            });
            return Composites.packMap(map.key(), parts);
        }
        each("[{", () -> parts.add(present(value(types.get(0), false))));
        return Composites.packCollection(type, parts);
    }

    private byte[] userType(UserType type) {
        byte[] @Nullable [] fields = new byte[type.fieldNames().size()][];
        each("{", () -> {
            String name = peek() == '"' ? quoted('"') : peek() == '\'' ? cqlString() : word(true, false);
            int exact = type.fieldIndex(name);
            int index = exact >= 0 ? exact : type.fieldIndex(ValueJson.nameOf(name));
            if (index < 0) {
                throw INVALID.exception("the type %s has no field '%s'", type.name(), excerpt(name));
            }
            expect(':');
            fields[index] = value(type.fieldTypes().get(index), false);
        });
        return Composites.packFields(Arrays.asList(fields));
    }

    private void each(String openers, Runnable readItem) {
        char opener = peek();
        if (openers.indexOf(opener) < 0) {
            throw expected(openers.substring(0, 1));
        }
        position++;
        char closer = ")]}".charAt("([{".indexOf(opener));
        if (peek() != closer) {
            readItem.run();
            while (peek() == ',') {
                position++;
                readItem.run();
            }
        }
        expect(closer);
    }

    /** A value without quotes. A key ends at its colon or, if it has colons of its own, at one before a space. */
    private String word(boolean isKey, boolean hasColons) {
        int start = position;
        if (text.startsWith(Spellings.EMPTY_PREFIX, position)) {
            position = Math.max(position, text.indexOf(')', position) + 1);
        }
        while (position < text.length()
                && ",)]}".indexOf(text.charAt(position)) < 0
                && !(isKey && text.startsWith(hasColons ? ": " : ":", position))) {
            position++;
        }
        return text.substring(start, position).strip();
    }

    private String cqlString() {
        return quoted('\'');
    }

    /** Inside, a quote is doubled. */
    private String quoted(char quote) {
        StringBuilder content = new StringBuilder();
        while (true) {
            int end = text.indexOf(quote, position + 1);
            if (end < 0) {
                throw expected("a closing quote for the text");
            }
            content.append(text, position + 1, end);
            position = end + 1;
            if (position == text.length() || text.charAt(position) != quote) {
                return content.toString();
            }
            content.append(quote);
        }
    }

    private String jsonString() {
        int end = position + 1;
        while (end < text.length() && text.charAt(end) != '"') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= text.length()) {
            throw expected("a closing quote for the text");
        }
        String json = text.substring(position, end + 1);
        position = end + 1;
        return ValueJson.read(json).textValue();
    }

    private byte[] present(byte @Nullable [] element) {
        if (element == null) {
            throw expected("a value, since a collection holds no nulls,");
        }
        return element;
    }

    private void expect(char mark) {
        if (peek() != mark) {
            throw expected(String.valueOf(mark));
        }
        position++;
    }

    /** The next character that is not a space, or 0 at the end. */
    private char peek() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : 0;
    }

    private MantoException expected(String what) {
        return INVALID.exception("expected %s at character %d of %s", what, position + 1, excerpt(text));
    }
}
