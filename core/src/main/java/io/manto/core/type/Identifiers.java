package io.manto.core.type;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes names and strings so that CQL reads them back unchanged. */
public final class Identifiers {
    private static final Pattern UNQUOTED = Pattern.compile("[a-z][a-z0-9_]*");
    private static final Set<String> RESERVED =
            Set.copyOf(Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList("""
                    add allow alter and apply asc authorize batch begin by columnfamily create delete desc describe
                    drop entries execute false from full grant if in index infinity insert into is keyspace limit
                    materialized modify nan norecursive not null of on or order primary rename revoke schema select
                    set table to token true truncate unlogged update use using view where with
                    """));

    private Identifiers() {}

    public static String quoteIfNeeded(String name) {
        return UNQUOTED.matcher(name).matches() && !RESERVED.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The text as a string literal. */
    public static String quoteString(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
