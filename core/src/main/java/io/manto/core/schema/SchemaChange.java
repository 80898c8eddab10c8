package io.manto.core.schema;

import java.util.List;

/**
 * One record of the schema log. It takes effect only if the schema is still at {@code baseVersion}, which orders
 * concurrent DDL without a lock.
 *
 * @param nextId above every object, index and storage id handed out so far
 * @param written the objects that are new or replaced
 */
public record SchemaChange(long baseVersion, int nextId, List<SchemaObject> written, List<Integer> removed) {
    public SchemaChange {
        written = List.copyOf(written);
        removed = List.copyOf(removed);
    }

    /** The change that makes {@code after} of {@code before}. */
    @SuppressWarnings("ReferenceEquality") // An object that DDL left alone is the same instance.
    public static SchemaChange between(Schema before, Schema after) {
        return new SchemaChange(
                before.version(),
                after.nextId(),
                after.objects().stream()
                        .filter(object -> before.object(object.id()) != object)
                        .toList(),
                before.objects().stream()
                        .map(SchemaObject::id)
                        .filter(id -> after.object(id) == null)
                        .toList());
    }
}
