package io.manto.core.schema;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.manto.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** All that DDL has defined, at one version. The version counts the changes that have taken effect. */
public final class Schema {
    /** Id 0 is never handed out: the shard keeps its own state under it. */
    public static final Schema EMPTY = new Schema(0, 1, new TreeMap<>());

    private final long version;
    private final int nextId;
    private final NavigableMap<Integer, SchemaObject> objects;

    private final Map<String, Keyspace> keyspaces = new TreeMap<>();
    private final Map<String, Map<String, Table>> tablesByName = new HashMap<>();
    private final Map<Integer, Table> tablesById = new HashMap<>();
    private final Map<Integer, Table> tablesByStorageId = new HashMap<>();
    private final Map<Integer, List<Table>> viewsByBase = new HashMap<>();
    private final Map<String, Role> roles = new HashMap<>();

    private Schema(long version, int nextId, NavigableMap<Integer, SchemaObject> objects) {
        this.version = version;
        this.nextId = nextId;
        this.objects = objects;
        objects(Keyspace.class).forEach(keyspace -> keyspaces.put(keyspace.name(), keyspace));
        objects(Role.class).forEach(role -> roles.put(role.name(), role));
        for (Table table : objects(Table.class)) {
            tablesByName
                    .computeIfAbsent(table.keyspace(), name -> new TreeMap<>())
                    .put(table.name(), table);
            tablesById.put(table.id(), table);
            tablesByStorageId.put(table.storageId(), table);
            table.indexes().forEach(index -> tablesByStorageId.put(index.storageId(), table));
            ViewDefinition view = table.view();
            if (view != null) {
                viewsByBase
                        .computeIfAbsent(view.baseTableId(), id -> new ArrayList<>())
                        .add(table);
            }
        }
    }

    public long version() {
        return version;
    }

    /** An id below this that nothing in the schema has is retired for good. */
    public int nextId() {
        return nextId;
    }

    /** Oldest first. */
    public Collection<SchemaObject> objects() {
        return Collections.unmodifiableCollection(objects.values());
    }

    public <T extends SchemaObject> List<T> objects(Class<T> kind) {
        return objects.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public @Nullable SchemaObject object(int id) {
        return objects.get(id);
    }

    /** By name. */
    public List<Keyspace> keyspaces() {
        return List.copyOf(keyspaces.values());
    }

    public @Nullable Keyspace findKeyspace(String name) {
        return keyspaces.get(name);
    }

    /** The keyspace's tables and views, by name. */
    public List<Table> tables(String keyspace) {
        return List.copyOf(tablesByName.getOrDefault(keyspace, Map.of()).values());
    }

    /** A table or a view. */
    public @Nullable Table findTable(String keyspace, String name) {
        return tablesByName.getOrDefault(keyspace, Map.of()).get(name);
    }

    /** A table or a view, or {@code INVALID}. */
    public Table table(String keyspace, String name) {
        Table table = findTable(keyspace, name);
        if (table == null) {
            throw findKeyspace(keyspace) == null
                    ? ErrorCode.INVALID.exception("keyspace %s does not exist", keyspace)
                    : ErrorCode.INVALID.exception("table %s does not exist", name);
        }
        return table;
    }

    public @Nullable Table findTable(int id) {
        return tablesById.get(id);
    }

    /** The table or view stored under this id, or the table of the index that is. Null once the id is retired. */
    public @Nullable Table findByStorageId(int storageId) {
        return tablesByStorageId.get(storageId);
    }

    /** Of every table, view and index. */
    public Set<Integer> storageIds() {
        return Collections.unmodifiableSet(tablesByStorageId.keySet());
    }

    /** Oldest first. */
    public List<Table> viewsOf(Table base) {
        return Collections.unmodifiableList(viewsByBase.getOrDefault(base.id(), List.of()));
    }

    public @Nullable Role findRole(String name) {
        return roles.get(name);
    }

    /** The table that has this index. An index's name is unique in its keyspace. */
    public @Nullable Table findTableOfIndex(String keyspace, String indexName) {
        return tables(keyspace).stream()
                .filter(table ->
                        table.indexes().stream().anyMatch(index -> index.name().equals(indexName)))
                .findFirst()
                .orElse(null);
    }

    /** Oldest first. */
    public List<Source> sources(String keyspace) {
        return objects(Source.class).stream()
                .filter(source -> source.keyspace().equals(keyspace))
                .toList();
    }

    public @Nullable Source findSource(String keyspace, String name) {
        return sources(keyspace).stream()
                .filter(source -> source.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public Editor edit() {
        return new Editor(this);
    }

    /** The next version. The caller has checked that the change's base version is this one. */
    public Schema apply(SchemaChange change) {
        Editor editor = edit();
        editor.nextId = change.nextId();
        change.removed().forEach(editor.objects::remove);
        change.written().forEach(editor::put);
        return editor.build();
    }

    /** Makes the next version. */
    public static final class Editor {
        private final long version;
        private final NavigableMap<Integer, SchemaObject> objects;
        private int nextId;

        private Editor(Schema base) {
            version = base.version + 1;
            objects = new TreeMap<>(base.objects);
            nextId = base.nextId;
        }

        /** For an object, an index or storage. */
        public int newId() {
            return nextId++;
        }

        @CanIgnoreReturnValue
        public Editor put(SchemaObject object) {
            objects.put(object.id(), object);
            return this;
        }

        @CanIgnoreReturnValue
        public Editor remove(SchemaObject object) {
            objects.remove(object.id());
            return this;
        }

        public Schema build() {
            return new Schema(version, nextId, new TreeMap<>(objects));
        }
    }
}
