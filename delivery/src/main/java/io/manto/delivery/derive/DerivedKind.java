package io.manto.delivery.derive;

import io.manto.core.command.Feed;
import io.manto.core.schema.Schema;
import io.manto.delivery.check.Audit;
import java.util.Set;

/** What tells views from indexes. */
public interface DerivedKind {
    Feed feed();

    /** The storage ids of all that is of this kind, each of which has to be built. */
    Set<Integer> storageIds(Schema schema);

    /** Whether it is written through the feed, rather than by the shard that has the table's rows. */
    boolean isDelivered(Schema schema, int storageId);

    Derivation derivation(Schema schema, int storageId);

    Audit audit(Schema schema, int storageId);
}
