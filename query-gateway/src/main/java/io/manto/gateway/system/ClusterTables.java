package io.manto.gateway.system;

import static io.manto.cql.ddl.SystemKeyspace.SYSTEM;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.cql.ddl.KeyspaceOptions;
import io.manto.gateway.engine.VirtualTable;
import io.manto.gateway.system.Topology.Gateway;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables from which drivers learn the nodes. */
final class ClusterTables {
    static final String CLUSTER_NAME = "Manto";
    static final String PARTITIONER = "Murmur3Partitioner";

    private static final Table LOCAL = SYSTEM.define("""
            local (key text PRIMARY KEY, bootstrapped text, broadcast_address inet, broadcast_port int,
                cluster_name text, cql_version text, data_center text, gossip_generation int, host_id uuid,
                listen_address inet, listen_port int, native_protocol_version text, partitioner text, rack text,
                release_version text, rpc_address inet, rpc_port int, schema_version uuid, tokens set<text>,
                truncated_at map<uuid, blob>)
            """);
    private static final Table PEERS = SYSTEM.define("""
            peers (peer inet PRIMARY KEY, data_center text, host_id uuid, preferred_ip inet, rack text,
                release_version text, rpc_address inet, schema_version uuid, tokens set<text>)
            """);
    private static final Table PEERS_V2 = SYSTEM.define("""
            peers_v2 (peer inet, peer_port int, data_center text, host_id uuid, native_address inet, native_port int,
                preferred_ip inet, preferred_port int, rack text, release_version text, schema_version uuid,
                tokens set<text>, PRIMARY KEY (peer, peer_port))
            """);
    private static final Table SIZE_ESTIMATES = SYSTEM.define("""
            size_estimates (keyspace_name text, table_name text, range_start text, range_end text,
                mean_partition_size bigint, partitions_count bigint,
                PRIMARY KEY (keyspace_name, table_name, range_start, range_end))
            """);
    private static final Table TABLE_ESTIMATES = SYSTEM.define("""
            table_estimates (keyspace_name text, table_name text, range_type text, range_start text, range_end text,
                mean_partition_size bigint, partitions_count bigint,
                PRIMARY KEY (keyspace_name, table_name, range_type, range_start, range_end))
            """);

    private ClusterTables() {}

    static List<VirtualTable> of(Topology topology) {
        return List.of(
                ComputedTable.of(LOCAL, schema -> Stream.of(local(topology.local(), schema))),
                // This table has no room for a port, so it lists one gateway for each address.
                ComputedTable.of(
                        PEERS,
                        schema -> topology.peers().stream()
                                .collect(Collectors.toMap(
                                        peer -> peer.address().getAddress(),
                                        peer -> node(peer, schema),
                                        (first, second) -> first))
                                .values()
                                .stream()),
                ComputedTable.of(PEERS_V2, schema -> topology.peers().stream().map(peer -> node(peer, schema))),
                ComputedTable.empty(SIZE_ESTIMATES),
                ComputedTable.empty(TABLE_ESTIMATES));
    }

    private static Cells local(Gateway gateway, Schema schema) {
        return node(gateway, schema)
                .with("key", "local")
                .with("bootstrapped", "COMPLETED")
                .with("cluster_name", CLUSTER_NAME)
                .with("cql_version", "3.4.7")
                .with("native_protocol_version", "4")
                .with("partitioner", "org.apache.cassandra.dht." + PARTITIONER);
    }

    /** All gateways follow one schema log, so each is shown at this one's version. */
    private static Cells node(Gateway gateway, Schema schema) {
        Cells cells = new Cells()
                .with("data_center", KeyspaceOptions.DATA_CENTER)
                .with("rack", "rack1")
                .with("host_id", gateway.hostId())
                .with("release_version", "5.0.9")
                .with("schema_version", UUID.nameUUIDFromBytes(Values.ofLong(schema.version())))
                .with("tokens", gateway.tokens());
        for (String column : List.of("peer", "broadcast_address", "listen_address", "rpc_address", "native_address")) {
            cells.with(column, gateway.address().getAddress());
        }
        for (String column : List.of("peer_port", "broadcast_port", "listen_port", "rpc_port", "native_port")) {
            cells.with(column, gateway.address().getPort());
        }
        return cells;
    }
}
