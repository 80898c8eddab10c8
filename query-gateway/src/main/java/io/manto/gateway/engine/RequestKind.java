package io.manto.gateway.engine;

import io.manto.cql.syntax.Modification;
import io.manto.cql.syntax.SchemaStatement;
import io.manto.cql.syntax.Select;
import io.manto.cql.syntax.Statement;

/** What a request asks for, as the metrics group it. */
public enum RequestKind {
    READ,
    /** Batches and conditional writes too. */
    WRITE,
    SCHEMA,
    /** The rest, and statements that could not be prepared. */
    OTHER;

    static RequestKind of(Statement statement) {
        if (statement instanceof Select) {
            return READ;
        } else if (statement instanceof Modification || statement instanceof Statement.Batch) {
            return WRITE;
        }
        return statement instanceof SchemaStatement ? SCHEMA : OTHER;
    }
}
