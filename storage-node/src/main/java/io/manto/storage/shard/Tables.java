package io.manto.storage.shard;

import io.manto.core.schema.Index;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.storage.layout.IndexSection;
import io.manto.storage.shard.derive.Build;
import io.manto.storage.shard.derive.Dependents;
import io.manto.storage.shard.derive.Derivation;
import io.manto.storage.shard.outbox.Outboxes;
import io.manto.storage.shard.table.ShardClock;
import io.manto.storage.shard.table.StoredTable;
import io.manto.storage.shard.view.StoredView;
import io.manto.storage.store.Store;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The shard's schema, and the objects that work on its tables, views and indexes at that version. */
final class Tables {
    private final Store store;
    private final ShardClock clock;
    private final Outboxes outboxes;
    private final ShardOptions options;
    private final Map<Integer, StoredTable> tablesById = new LinkedHashMap<>();
    private final Map<Integer, StoredView> viewsByStorageId = new HashMap<>();
    private final Map<Integer, IndexSection> globalIndexesByStorageId = new HashMap<>();
    private final Map<Integer, Build> buildsByStorageId = new LinkedHashMap<>();
    private Schema schema = Schema.EMPTY;
    private volatile Holdings holdings = new Holdings(Schema.EMPTY, Map.of(), Set.of(), Map.of());

    Tables(Store store, ShardClock clock, Outboxes outboxes, ShardOptions options) {
        this.store = store;
        this.clock = clock;
        this.outboxes = outboxes;
        this.options = options;
    }

    Schema schema() {
        return schema;
    }

    /** Any thread may ask. It changes before the store publishes the change. */
    Holdings holdings() {
        return holdings;
    }

    /** Oldest first. */
    Collection<StoredTable> all() {
        return tablesById.values();
    }

    @Nullable
    StoredTable table(int tableId) {
        return tablesById.get(tableId);
    }

    @Nullable
    StoredView view(int storageId) {
        return viewsByStorageId.get(storageId);
    }

    @Nullable
    IndexSection globalIndex(int storageId) {
        return globalIndexesByStorageId.get(storageId);
    }

    void stepBuild(int storageId) {
        Build build = buildsByStorageId.get(storageId);
        if (build != null) {
            build.step(store, options.buildStepRows());
        }
    }

    Optional<Derivation> derivation(int storageId) {
        return Optional.ofNullable(buildsByStorageId.get(storageId)).map(Build::derivation);
    }

    /** Moves to a later version. Each new index and view starts its build, and a small table's ends here too. */
    void adopt(Schema next) {
        for (StoredTable stored : all()) {
            Table successor = next.findByStorageId(stored.table().storageId());
            if (successor != null && successor.gcGraceSeconds() > stored.table().gcGraceSeconds()) {
                stored.tombstones().holdHorizon();
            }
        }
        Schema previous = schema;
        open(next);
        buildsByStorageId.forEach((storageId, build) -> {
            if (previous.findByStorageId(storageId) == null) {
                build.derivation().start(view(storageId) != null || globalIndex(storageId) != null);
                stepBuild(storageId);
            }
        });
    }

    /** Takes up the stored state, which is of this version. */
    void open(Schema opened) {
        schema = opened;
        tablesById.clear();
        viewsByStorageId.clear();
        globalIndexesByStorageId.clear();
        buildsByStorageId.clear();
        outboxes.all().forEach(outbox -> outbox.forgetRetired(opened));
        for (Table table : opened.objects(Table.class)) {
            if (!table.isView()) {
                openTable(table);
            }
        }
        describeHoldings();
    }

    private void openTable(Table table) {
        Map<Integer, Derivation> opened = new HashMap<>();
        IntFunction<Derivation> derivations =
                storageId -> opened.computeIfAbsent(storageId, id -> new Derivation(store, id, this::describeHoldings));
        Dependents dependents = new Dependents(store, outboxes, schema, table, derivations);
        StoredTable stored = new StoredTable(store, clock, table, dependents);
        tablesById.put(table.id(), stored);
        dependents
                .backfills()
                .forEach((id, backfill) ->
                        buildsByStorageId.put(id, new Build(derivations.apply(id), stored.rows(), backfill)));
        for (Index index : table.indexes()) {
            if (index.kind() == Index.Kind.GLOBAL) {
                globalIndexesByStorageId.put(index.storageId(), new IndexSection(index));
            }
        }
        for (Table view : schema.viewsOf(table)) {
            int id = view.storageId();
            viewsByStorageId.put(id, new StoredView(store, table, view, derivations.apply(id)));
        }
    }

    private void describeHoldings() {
        Map<Integer, Double> building = new HashMap<>();
        Set<Integer> filling = new HashSet<>();
        Map<Integer, String> failures = new HashMap<>();
        buildsByStorageId.forEach((storageId, build) -> {
            byte[] cursor = build.derivation().cursor();
            String failure = build.derivation().failure();
            if (failure != null) {
                failures.put(storageId, failure);
            } else if (cursor != null) {
                building.put(storageId, options.progress(cursor));
            } else if (build.derivation().isFilling()) {
                filling.add(storageId);
            }
        });
        holdings = new Holdings(schema, building, filling, failures);
    }
}
