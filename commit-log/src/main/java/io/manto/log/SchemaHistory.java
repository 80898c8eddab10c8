package io.manto.log;

import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import java.util.ArrayList;
import java.util.List;

/**
 * Every version of the schema, for shards that replay old records. Keeping each whole would take memory quadratic in
 * the number of tables, so most are made again from the one before when asked for. One thread uses it.
 */
final class SchemaHistory {
    private static final int KEEP_EVERY = 64;

    private final List<Schema> kept = new ArrayList<>(List.of(Schema.EMPTY));
    /** The entry at index n made version n + 1. */
    private final List<Entry> entries = new ArrayList<>();

    private Schema latest = Schema.EMPTY;

    Schema latest() {
        return latest;
    }

    /** False, with no effect, if another change was based on the same version first. */
    boolean apply(long offset, SchemaChange change) {
        if (change.baseVersion() != latest.version()) {
            return false;
        }
        latest = latest.apply(change);
        entries.add(new Entry(offset, change));
        if (latest.version() % KEEP_EVERY == 0) {
            kept.add(latest);
        }
        return true;
    }

    /** Whether the record at the offset, which holds this change, is the one that took effect. */
    boolean tookEffect(long offset, SchemaChange change) {
        return change.baseVersion() < entries.size()
                && entries.get((int) change.baseVersion()).offset() == offset;
    }

    Schema at(long version) {
        Schema schema = version == latest.version() ? latest : kept.get((int) (version / KEEP_EVERY));
        while (schema.version() < version) {
            schema = schema.apply(entries.get((int) schema.version()).change());
        }
        return schema;
    }

    private record Entry(long offset, SchemaChange change) {}
}
