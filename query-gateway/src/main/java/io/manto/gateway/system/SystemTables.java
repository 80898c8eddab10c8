package io.manto.gateway.system;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.manto.core.error.ErrorCode;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaObject;
import io.manto.core.schema.Table;
import io.manto.cql.ddl.KeyspaceOptions;
import io.manto.cql.syntax.Describe;
import io.manto.cql.syntax.Name;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Plan;
import io.manto.gateway.engine.VirtualTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All the virtual tables of one gateway. */
public final class SystemTables {
    private final Topology topology;
    private final Map<Name, VirtualTable> tables;
    private final List<SchemaObject> definitions = new ArrayList<>();

    /** {@code others} are the tables that other parts of the gateway keep. */
    public SystemTables(Backend backend, Topology topology, Traces traces, List<VirtualTable> others) {
        this.topology = topology;
        this.tables = Maps.uniqueIndex(
                Iterables.<VirtualTable>concat(List.of(
                        ClusterTables.of(topology),
                        NodeTables.of(topology),
                        SchemaTables.of(this::withSystemKeyspaces),
                        BuildTables.of(backend, topology),
                        List.of(SourcesTable.of(backend.services().sources())),
                        traces.tables(topology),
                        others)),
                virtual -> new Name(virtual.table().keyspace(), virtual.table().name()));
        // Negative ids cannot meet those of the schema log.
        tables.keySet().stream()
                .map(Name::keyspace)
                .distinct()
                .forEach(keyspace -> definitions.add(new Keyspace(
                        ~definitions.size(),
                        keyspace,
                        Map.of("class", KeyspaceOptions.STRATEGY_PACKAGE + "LocalStrategy"),
                        true,
                        List.of())));
        for (VirtualTable virtual : tables.values()) {
            Table table = virtual.table();
            definitions.add(Table.builder(~definitions.size(), table.keyspace(), table.name())
                    .columns(table.columns())
                    .build());
        }
    }

    public VirtualTable table(String keyspace, String name) {
        VirtualTable table = tables.get(new Name(keyspace, name));
        if (table == null) {
            throw ErrorCode.INVALID.exception("table %s does not exist", name);
        }
        return table;
    }

    /** Unqualified names belong to {@code keyspace}. */
    public Plan describe(Describe statement, @Nullable String keyspace, Schema schema) {
        return new DescribePlan(statement, keyspace, withSystemKeyspaces(schema), topology);
    }

    /** The schema as tools see it. Only for reading: its version is not one of the schema log. */
    private Schema withSystemKeyspaces(Schema schema) {
        Schema.Editor editor = schema.edit();
        definitions.forEach(editor::put);
        return editor.build();
    }
}
