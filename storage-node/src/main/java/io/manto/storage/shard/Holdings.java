package io.manto.storage.shard;

import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import java.util.Map;
import java.util.Set;

/**
 * What a shard holds at one moment: its schema, and which of its indexes and views cannot be read.
 *
 * @param building by storage id, how far each unfinished build has come, from 0 to below 1
 * @param filling the views and global indexes whose build is over here, but has yet to arrive from some other shard
 * @param failures by storage id, the reason
 */
public record Holdings(
        Schema schema, Map<Integer, Double> building, Set<Integer> filling, Map<Integer, String> failures) {
    public Holdings {
        building = Map.copyOf(building);
        filling = Set.copyOf(filling);
        failures = Map.copyOf(failures);
    }

    public boolean isBuilding(int storageId) {
        return !building.isEmpty() && building.containsKey(storageId);
    }

    /** The table or view, or the index's table. It refuses storage that has been retired or has failed. */
    public Table usable(int storageId) {
        Table table = schema.findByStorageId(storageId);
        if (table == null) {
            throw ErrorCode.SCHEMA_CHANGED.exception("The table, view or index has been dropped, truncated or rebuilt");
        }
        String failure = failures.isEmpty() ? null : failures.get(storageId);
        if (failure != null) {
            throw ErrorCode.READ_FAILURE.exception(
                    "The %s has failed: %s. Remove the cause, then REBUILD it", describe(storageId), failure);
        }
        return table;
    }

    /** The index with this storage id. It refuses one that has been retired or has failed. */
    public Index usableIndex(int storageId) {
        Index index = usable(storageId).findIndexByStorageId(storageId);
        if (index == null) {
            throw ErrorCode.INVALID.exception("The %s is not an index", describe(storageId));
        }
        return index;
    }

    /** For a message. */
    public String describe(int storageId) {
        Table table = schema.findByStorageId(storageId);
        if (table == null) {
            return "dropped table, view or index";
        }
        Index index = table.findIndexByStorageId(storageId);
        if (index != null) {
            return "index " + index.name() + " of " + table;
        }
        return (table.isView() ? "materialized view " : "table ") + table;
    }
}
