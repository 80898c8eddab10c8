package io.manto.gateway.backup;

import static io.manto.core.schema.Keyspace.UNFINISHED_RESTORE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Index;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Role;
import io.manto.core.schema.Schema;
import io.manto.core.schema.Securable;
import io.manto.core.schema.Source;
import io.manto.core.schema.Table;
import io.manto.core.schema.ViewDefinition;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The two changes of the schema that a restore makes. The first puts the backup's tables and sources, bare and idle, in a
 * keyspace of their own. The second moves them out and adds all the rest. An instance never uses an id twice, so every
 * object gets a new one.
 */
final class Staging {
    private static final Map<String, String> REPLICATION =
            Map.of("class", "org.apache.cassandra.locator.SimpleStrategy", "replication_factor", "1");

    private final Schema saved;
    private final Keyspace keyspace;
    private final Schema schema;
    /** By the id in the backup. */
    private final Map<Integer, Integer> stagedIds = new HashMap<>();

    /** It replaces what an earlier restore has left. */
    Staging(Schema saved, Schema current) {
        checkEmpty(current);
        this.saved = saved;
        Schema.Editor editor = current.edit();
        current.objects().stream().filter(old -> !(old instanceof Role)).forEach(editor::remove);
        keyspace = new Keyspace(editor.newId(), UNFINISHED_RESTORE, REPLICATION, true, List.of());
        editor.put(keyspace);
        for (Table table : saved.objects(Table.class)) {
            if (!table.isView()) {
                int id = stagedIds.computeIfAbsent(table.id(), old -> editor.newId());
                editor.put(copy(table, id, UNFINISHED_RESTORE, "table_" + id).build());
            }
        }
        for (Source source : saved.objects(Source.class)) {
            int id = stagedIds.computeIfAbsent(source.id(), old -> editor.newId());
            editor.put(copy(source, UNFINISHED_RESTORE, "source_" + id));
        }
        schema = editor.build();
    }

    /** After the first change. */
    Schema schema() {
        return schema;
    }

    /** It differs from one restore to the next. */
    int id() {
        return keyspace.id();
    }

    int tables() {
        return schema.tables(UNFINISHED_RESTORE).size();
    }

    /** Of a table or source. Null if the backup's schema does not have it. */
    @Nullable
    Integer findId(int savedId) {
        return stagedIds.get(savedId);
    }

    int id(int savedId) {
        Integer id = findId(savedId);
        if (id == null) {
            throw ErrorCode.INVALID.exception("The backup is damaged: its schema has no object %d", savedId);
        }
        return id;
    }

    List<String> rolesAlreadyIn(Schema current) {
        return saved.objects(Role.class).stream()
                .map(Role::name)
                .filter(name -> current.findRole(name) != null)
                .toList();
    }

    /** It throws if the staged tables are no longer this restore's to fill. */
    void checkIntact(Schema current) {
        if (current.version() >= schema.version()
                && !(current.object(id()) != null && current.storageIds().equals(schema.storageIds()))) {
            throw ErrorCode.INVALID.exception(
                    "The restore has been given up: another has begun, or somebody has changed the schema");
        }
    }

    /** The second change. */
    Schema reveal(Schema current) {
        checkEmpty(current);
        checkIntact(current);
        Schema.Editor editor = current.edit().remove(keyspace);
        Map<Integer, Integer> ids = new HashMap<>(stagedIds);
        for (Keyspace old : saved.objects(Keyspace.class)) {
            int id = ids.computeIfAbsent(old.id(), unused -> editor.newId());
            editor.put(new Keyspace(id, old.name(), old.replication(), old.durableWrites(), old.types()));
        }
        for (Table table : saved.objects(Table.class)) {
            editor.put(whole(table, ids.computeIfAbsent(table.id(), unused -> editor.newId()), editor));
        }
        saved.objects(Source.class).forEach(source -> editor.put(copy(source, source.keyspace(), source.name())));
        for (Role role : saved.objects(Role.class)) {
            Role present = current.findRole(role.name());
            ids.put(role.id(), present == null ? editor.newId() : present.id());
        }
        saved.objects(Role.class).forEach(role -> editor.put(join(role, current.findRole(role.name()), ids)));
        return editor.build();
    }

    private Table whole(Table table, int id, Schema.Editor editor) {
        ViewDefinition view = table.view();
        List<Index> indexes = table.indexes().stream()
                .map(index -> index.withId(editor.newId()))
                .toList();
        return copy(table, id, table.keyspace(), table.name())
                .indexes(indexes)
                .view(view == null ? null : view.withBaseTableId(id(view.baseTableId())))
                .build();
    }

    /** A role that is present keeps its password and options, so that whoever restores is not locked out. */
    private static Role join(Role role, @Nullable Role present, Map<Integer, Integer> ids) {
        Set<Integer> memberOf = new LinkedHashSet<>();
        role.memberOf().stream().filter(ids::containsKey).map(ids::get).forEach(memberOf::add);
        Set<Role.Grant> grants = new LinkedHashSet<>();
        for (Role.Grant grant : role.grants()) {
            Securable on = grant.on();
            if (on.id() == 0 || ids.containsKey(on.id())) {
                grants.add(new Role.Grant(grant.permission(), new Securable(on.kind(), ids.getOrDefault(on.id(), 0))));
            }
        }
        if (present != null) {
            return present.withMemberOf(Sets.union(present.memberOf(), memberOf))
                    .withGrants(Sets.union(present.grants(), grants));
        }
        int id = requireNonNull(ids.get(role.id()));
        return new Role(id, role.name(), role.passwordHash(), role.login(), role.superuser(), memberOf, grants);
    }

    private static Table.Builder copy(Table table, int id, String keyspace, String name) {
        return Table.builder(id, keyspace, name)
                .columns(table.columns())
                .droppedColumns(table.droppedColumns())
                .options(table.options());
    }

    private Source copy(Source source, String keyspace, String name) {
        return new Source(
                id(source.id()),
                keyspace,
                name,
                source.topic(),
                id(source.tableId()),
                source.format(),
                source.lastTruncation());
    }

    private static void checkEmpty(Schema current) {
        for (Keyspace present : current.keyspaces()) {
            if (!present.name().equals(UNFINISHED_RESTORE)) {
                throw ErrorCode.INVALID.exception(
                        "A restore needs an empty instance, and this one has the keyspace %s", present.name());
            }
        }
    }
}
