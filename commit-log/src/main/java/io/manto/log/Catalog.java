package io.manto.log;

import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The schema, as this process has read it from the schema log. */
public interface Catalog {
    Schema current();

    /** Exactly this version, once it has been read. */
    CompletableFuture<Schema> at(long version);

    /** The schema with every change that had taken effect before the call. */
    CompletableFuture<Schema> refresh();

    /**
     * Appends the change and reads it back. True if it took effect, and {@link #current} then has it; false if another
     * change came first.
     */
    CompletableFuture<Boolean> propose(SchemaChange change);

    /** Tells of the current version and of each later one, in order. The listener must not block. */
    void subscribe(Consumer<Schema> listener);
}
