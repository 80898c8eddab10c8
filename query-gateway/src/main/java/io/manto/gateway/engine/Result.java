package io.manto.gateway.engine;

import io.manto.core.schema.ColumnSpec;
import io.manto.cql.ddl.DdlResult.Change;
import io.manto.cql.ddl.DdlResult.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gives. */
public sealed interface Result {
    Result DONE = new Done();

    record Done() implements Result {}

    /**
     * A page. It may be short or empty and still have more after it.
     *
     * @param columns the same list instance for every page of a plan, so a front end may cache its encoding
     */
    record Rows(List<ColumnSpec> columns, List<byte[] @Nullable []> rows, byte @Nullable [] pagingState)
            implements Result {}

    record KeyspaceChosen(String keyspace) implements Result {}

    /** The name is empty for a keyspace. A change to an index is one to its table. */
    record SchemaChanged(Change change, Target target, String keyspace, String name) implements Result {}

    /** Any other result, with warnings for the client. */
    record Warned(Result result, List<String> warnings) implements Result {}
}
