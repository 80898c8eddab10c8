package io.manto.cql.syntax;

import java.util.List;

/** One parsed statement. */
public sealed interface Statement
        permits Select,
                Modification,
                SchemaStatement,
                RoleStatement,
                Describe,
                Statement.Batch,
                Statement.Use,
                Statement.Explain,
                Statement.Check {
    /** The tables whose rows it reads or writes. */
    default List<Name> tables() {
        if (this instanceof Select select) {
            return List.of(select.table());
        } else if (this instanceof Modification modification) {
            return List.of(modification.table());
        }
        return this instanceof Batch batch
                ? batch.statements().stream().map(Modification::table).toList()
                : List.of();
    }

    record Batch(Kind kind, Using using, List<Modification> statements) implements Statement {
        /** The word after BEGIN. */
        public enum Kind {
            LOGGED,
            UNLOGGED,
            COUNTER
        }
    }

    record Use(String keyspace) implements Statement {}

    record Explain(boolean analyze, Select select) implements Statement {}

    /** {@code CHECK INDEX} or {@code CHECK MATERIALIZED VIEW}. */
    record Check(Derived kind, Name name) implements Statement {}
}
