package io.manto.server.shell;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.manto.api.v1.Column;
import io.manto.api.v1.Value;
import io.manto.core.error.MantoException;
import io.manto.core.schema.Schema;
import io.manto.core.type.CqlType;
import io.manto.core.type.Identifiers;
import io.manto.core.type.ScalarType;
import io.manto.cql.ddl.Ddl;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.term.TypeResolver;
import java.util.List;

/** The types of a result's columns, which gRPC gives by name. User types are those of the statement's table. */
final class ColumnTypes {
    private final Session session;
    private final String cql;

    ColumnTypes(Session session, String cql) {
        this.session = session;
        this.cql = cql;
    }

    CqlType of(Column column) {
        ScalarType scalar = Enums.getIfPresent(ScalarType.class, Ascii.toUpperCase(column.getType()))
                .orNull();
        if (scalar != null) {
            return scalar;
        }
        var type = CqlParser.parseType(column.getType());
        String keyspace = Statement.tableOf(cql)
                .map(table -> table.keyspaceOr(session.keyspace()))
                .orElse("");
        try {
            return TypeResolver.resolve(Schema.EMPTY, keyspace, type);
        } catch (MantoException needsUserTypes) {
            return TypeResolver.resolve(userTypes(keyspace), keyspace, type);
        }
    }

    /** DESCRIBE gives the keyspace first, and each type before those that use it. */
    private Schema userTypes(String keyspace) {
        Schema schema = Schema.EMPTY;
        for (List<Value> row : session.lookUp("DESCRIBE KEYSPACE " + Identifiers.quoteIfNeeded(keyspace))) {
            if (List.of("keyspace", "type").contains(row.get(1).getText())) {
                var create =
                        (SchemaStatement) CqlParser.parse(row.get(3).getText()).statement();
                schema = Ddl.apply(create, keyspace, schema).schema();
            }
        }
        return schema;
    }
}
