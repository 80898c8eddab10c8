package io.manto.delivery.derive;

import static java.util.Objects.requireNonNull;

import io.manto.core.command.DerivedWrite;
import io.manto.core.command.OutboxEntry;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.row.KeyText;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.delivery.Mapper;
import io.manto.delivery.Writes;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Maps a change through each view or index that it counts for. One that cannot take it fails alone. */
final class ChangeMapper implements Mapper<OutboxEntry> {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeMapper.class);

    private final DerivedKind kind;
    private final int shards;
    private final Map<Integer, Derivation> derivations = new HashMap<>();
    private long schemaVersion = -1;

    ChangeMapper(DerivedKind kind) {
        this.kind = kind;
        this.shards = kind.shards().count();
    }

    @Override
    public void map(Schema schema, OutboxEntry entry, Writes writes) {
        if (schema.version() != schemaVersion) {
            schemaVersion = schema.version();
            derivations.clear();
        }
        if (entry instanceof OutboxEntry.BuildEnd end) {
            tellAll(new DerivedWrite.Built(end.storageId(), shards), writes);
            return;
        }
        OutboxEntry.Change change = (OutboxEntry.Change) entry;
        for (Integer storageId : change.targets()) {
            try {
                derivation(schema, storageId).derive(change.before(), change.after(), writes);
            } catch (RuntimeException e) {
                tellAll(new DerivedWrite.Failure(storageId, explain(MantoException.from(e), schema, change)), writes);
            }
        }
    }

    private Derivation derivation(Schema schema, Integer storageId) {
        Derivation known = derivations.get(storageId);
        return known != null ? known : derivations.computeIfAbsent(storageId, id -> kind.derivation(schema, id));
    }

    private static String explain(MantoException failure, Schema schema, OutboxEntry.Change change) {
        Table table = requireNonNull(schema.findTable(change.tableId()));
        if (failure.code() == ErrorCode.INTERNAL) {
            LOG.error("A change of {} could not be mapped", table, failure);
        }
        return KeyText.blame(failure.getMessage(), table, change.key());
    }

    private void tellAll(DerivedWrite write, Writes writes) {
        for (int shard = 0; shard < shards; shard++) {
            writes.send(shard, write);
        }
    }
}
