package io.manto.cql.ddl;

import com.google.common.base.Ascii;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.syntax.SchemaStatement;
import java.util.Arrays;

/** The keyspaces that the database keeps for itself, named as in Cassandra. */
public enum SystemKeyspace {
    SYSTEM,
    SYSTEM_AUTH,
    SYSTEM_DISTRIBUTED,
    SYSTEM_SCHEMA,
    SYSTEM_TRACES,
    SYSTEM_VIEWS,
    SYSTEM_VIRTUAL_SCHEMA;

    public static boolean includes(String keyspace) {
        return Arrays.stream(values()).anyMatch(system -> system.toString().equals(keyspace));
    }

    /** Whether drivers look for it in {@code system_virtual_schema}, rather than in {@code system_schema}. */
    public static boolean isVirtual(String keyspace) {
        return keyspace.equals(SYSTEM_VIEWS.toString()) || keyspace.equals(SYSTEM_VIRTUAL_SCHEMA.toString());
    }

    /** Throws UNAUTHORIZED for a system keyspace. */
    public static void requireModifiable(String keyspace) {
        if (includes(keyspace)) {
            throw ErrorCode.UNAUTHORIZED.exception("%s keyspace is not user-modifiable.", keyspace);
        }
    }

    /** A table of this keyspace, from what would follow CREATE TABLE. */
    public Table define(String definition) {
        SchemaStatement.CreateTable statement = (SchemaStatement.CreateTable)
                CqlParser.parse("CREATE TABLE " + definition).statement();
        return Table.builder(0, toString(), statement.name().name())
                .columns(CreateTable.columns(statement, toString(), Schema.EMPTY))
                .build();
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }
}
