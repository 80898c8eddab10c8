package io.manto.cql.ddl;

import io.manto.core.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did.
 *
 * @param schema the next version, or the same one if IF EXISTS or IF NOT EXISTS left nothing to do
 * @param event what the client is told; null if nothing that it can see has changed, as after TRUNCATE
 */
public record DdlResult(Schema schema, @Nullable Event event, List<String> warnings) {
    /** The name is empty for a keyspace. A change to an index is one to its table. */
    public record Event(Change change, Target target, String keyspace, String name) {}

    /** As the native protocol names it. */
    public enum Change {
        CREATED,
        UPDATED,
        DROPPED
    }

    /** As the native protocol names it. */
    public enum Target {
        KEYSPACE,
        TABLE,
        TYPE
    }
}
