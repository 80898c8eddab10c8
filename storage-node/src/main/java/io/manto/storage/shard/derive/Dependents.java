package io.manto.storage.shard.derive;

import static java.util.Objects.requireNonNull;

import io.manto.core.command.Feed;
import io.manto.core.row.Row;
import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.storage.shard.outbox.Outboxes;
import io.manto.storage.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A table's indexes and views, at one schema version. Every change of a row passes through here. */
public final class Dependents {
    private final List<LocalIndex> localIndexes = new ArrayList<>();
    private final Map<Integer, Backfill> backfills = new LinkedHashMap<>();
    private final ChangeFeed globalIndexes;
    private final ChangeFeed views;

    public Dependents(Store store, Outboxes outboxes, Schema schema, Table table, IntFunction<Derivation> derivations) {
        globalIndexes = new ChangeFeed(outboxes.of(Feed.INDEXES), schema.version(), table.id());
        views = new ChangeFeed(outboxes.of(Feed.VIEWS), schema.version(), table.id());
        for (Index index : table.indexes()) {
            int id = index.storageId();
            if (index.kind() == Index.Kind.GLOBAL) {
                Interest interest = new Interest.OfGlobalIndex(table, index, table.column(index.columnId()));
                backfills.put(id, globalIndexes.addTarget(id, derivations.apply(id), interest));
            } else {
                LocalIndex local = new LocalIndex(store, table, index, derivations.apply(id));
                localIndexes.add(local);
                backfills.put(id, local::backfill);
            }
        }
        for (Table view : schema.viewsOf(table)) {
            int id = view.storageId();
            Interest interest = Interest.of(table, view, requireNonNull(view.view()));
            backfills.put(id, views.addTarget(id, derivations.apply(id), interest));
        }
    }

    /** By storage id. */
    public Map<Integer, Backfill> backfills() {
        return backfills;
    }

    /**
     * A row counts as live while it has any live cell, even one of a dropped column: dropping a column changes no stored
     * row, and so must change no entry.
     */
    public void follow(Row before, Row after) {
        Row liveBefore = before.hasLiveCells() ? before : null;
        Row liveAfter = after.hasLiveCells() ? after : null;
        if (liveBefore == null && liveAfter == null) {
            return;
        }
        for (int i = 0; i < localIndexes.size(); i++) {
            localIndexes.get(i).follow(after.key(), liveBefore, liveAfter);
        }
        globalIndexes.follow(after.key(), liveBefore, liveAfter);
        views.follow(after.key(), liveBefore, liveAfter);
    }
}
