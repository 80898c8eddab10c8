package io.manto.cql.ddl;

import com.google.common.base.Ascii;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.type.Values;
import java.util.regex.Pattern;

/** What keyspaces, tables, views, indexes and sources may be called. */
final class NameRules {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final int KEYSPACE_CHARACTERS = 48;
    private static final int OTHER_CHARACTERS = 222;

    private NameRules() {}

    static void checkKeyspace(String name) {
        if (!WORD.matcher(name).matches() || name.length() > KEYSPACE_CHARACTERS) {
            throw ErrorCode.INVALID.exception(
                    "Keyspace name must not be empty and must contain alphanumeric or underscore characters only, at"
                            + " most %d (got \"%s\")",
                    KEYSPACE_CHARACTERS, name);
        }
    }

    static void check(String kind, String name) {
        if (!WORD.matcher(name).matches()) {
            throw ErrorCode.CONFIGURATION.exception(
                    "Illegal %s name %s: it must not be empty or contain non-alphanumeric-underscore characters",
                    Ascii.toLowerCase(kind), name);
        }
        if (name.length() > OTHER_CHARACTERS) {
            throw ErrorCode.CONFIGURATION.exception(
                    "%s name must not be more than %d characters long (got %d)", kind, OTHER_CHARACTERS, name.length());
        }
    }

    /** Clients are sent the names of columns and fields with a two-byte length. */
    static void checkColumn(String name) {
        if (Values.ofText(name).length > Limits.KEY_BYTES) {
            throw ErrorCode.INVALID.exception("A name may have at most %d bytes", Limits.KEY_BYTES);
        }
    }
}
