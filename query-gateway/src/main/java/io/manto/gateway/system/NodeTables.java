package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM_VIEWS;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.manto.core.schema.Table;
import io.manto.core.service.NodeStatus;
import io.manto.core.service.ReplicaStatus;
import io.manto.gateway.engine.VirtualTable;
import java.util.List;

/** The processes of the database, and the replicas of its shards. Neither table needs Kafka or a storage node. */
final class NodeTables {
    private static final Table NODES = SYSTEM_VIEWS.define("""
            nodes (name text, id uuid, roles set<text>, address text, cql_address text, state text,
                schema_version bigint, shards int, silent_ms bigint, PRIMARY KEY (name, id))
            """);
    private static final Table SHARDS = SYSTEM_VIEWS.define("""
            shards (shard int, node text, node_id uuid, state text, applied_offset bigint, lag_records bigint,
                lag_ms bigint, detail text, PRIMARY KEY (shard, node, node_id))
            """);

    private NodeTables() {}

    static List<VirtualTable> of(Topology topology) {
        return List.of(
                ComputedTable.of(NODES, schema -> topology.nodes().stream().map(NodeTables::node)),
                ComputedTable.of(SHARDS, schema -> topology.replicas().stream().map(NodeTables::replica)));
    }

    private static Cells node(NodeStatus node) {
        return new Cells()
                .with("name", node.name())
                .with("id", node.id())
                .with("roles", node.roles())
                .with("address", node.address())
                .with("cql_address", node.cqlAddress())
                .with("state", Ascii.toLowerCase(node.state().name()))
                .with("schema_version", node.schemaVersion())
                .with("shards", node.shards())
                .with("silent_ms", node.silentMillis());
    }

    private static Cells replica(ReplicaStatus replica) {
        return new Cells()
                .with("shard", replica.shard())
                .with("node", replica.node())
                .with("node_id", replica.nodeId())
                .with("state", Ascii.toLowerCase(replica.state().name()))
                .with("applied_offset", replica.appliedOffset())
                .with("lag_records", replica.lagRecords())
                .with("lag_ms", replica.lagMillis())
                .with("detail", Strings.emptyToNull(replica.detail()));
    }
}
