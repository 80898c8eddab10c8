package io.manto.storage.shard;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Source;
import io.manto.storage.layout.ExpiredTombstones;
import io.manto.storage.layout.Section;
import io.manto.storage.shard.outbox.Outboxes;
import io.manto.storage.shard.table.StoredTable;
import io.manto.storage.store.Retention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Works out what the store's merges may drop. */
final class Garbage {
    private Garbage() {}

    static Retention retention(Tables tables, Outboxes outboxes) {
        List<Retention.Range> abandoned = retired(tables.schema());
        outboxes.all().forEach(outbox -> abandoned.add(outbox.abandoned()));
        Map<Integer, Long> horizons = new HashMap<>();
        for (StoredTable stored : tables.all()) {
            horizons.put(stored.table().storageId(), stored.tombstones().horizon());
        }
        return new Retention(abandoned, new ExpiredTombstones(horizons));
    }

    /** The gaps between the storage ids that are in use. */
    private static List<Retention.Range> retired(Schema schema) {
        Set<Integer> inUse = new TreeSet<>(schema.storageIds());
        schema.objects(Source.class).forEach(source -> inUse.add(source.id()));
        inUse.add(schema.nextId());
        List<Retention.Range> gaps = new ArrayList<>();
        int gapStart = Section.SHARD + 1;
        for (int storageId : inUse) {
            if (gapStart < storageId) {
                gaps.add(new Retention.Range(Section.firstKey(gapStart), Section.firstKey(storageId)));
            }
            gapStart = storageId + 1;
        }
        return gaps;
    }
}
