package io.manto.cql.describe;

import com.google.common.base.Ascii;
import io.manto.core.type.Identifiers;
import io.manto.cql.syntax.Describe;

/** A row of DESCRIBE. The keyspace and the name are written as CQL, and the type is a kind in lower case. */
public record Description(String keyspace, String type, String name, String createStatement) {
    static Description of(Describe.Kind kind, String keyspace, String name, String createStatement) {
        return new Description(
                Identifiers.quoteIfNeeded(keyspace),
                Ascii.toLowerCase(kind.name()),
                Identifiers.quoteIfNeeded(name),
                createStatement);
    }
}
