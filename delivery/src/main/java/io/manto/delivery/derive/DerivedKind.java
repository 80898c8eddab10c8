package io.manto.delivery.derive;

import io.manto.core.command.OutboxEntry;
import io.manto.core.key.ShardMap;
import io.manto.core.schema.Schema;
import io.manto.delivery.Mapper;
import io.manto.delivery.check.Checked;
import java.util.Set;

/** What tells views from indexes. */
public interface DerivedKind extends Checked {
    ShardMap shards();

    /** The storage ids of all that is of this kind, each of which has to be built. */
    Set<Integer> storageIds(Schema schema);

    Derivation derivation(Schema schema, int storageId);

    @Override
    default Mapper<OutboxEntry> newMapper() {
        return new ChangeMapper(this);
    }
}
