package io.manto.delivery.derive;

import io.manto.core.command.Feed;
import io.manto.core.schema.Schema;
import java.util.Set;

/** What tells views from indexes. */
public interface DerivedKind {
    Feed feed();

    /** The storage ids of all that is of this kind, each of which has to be built. */
    Set<Integer> storageIds(Schema schema);

    Derivation derivation(Schema schema, int storageId);
}
