package io.manto.server.config;

import com.google.common.net.HostAndPort;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Role;
import io.manto.cluster.transport.MutualTls;
import io.manto.gateway.security.AccessPolicy;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The checked settings of one process. {@link ServeOptions} describes each.
 *
 * @param shards empty to keep the log's count, or to take the default for a new log
 * @param writeBufferKilobytes for each shard; empty for the default
 */
public record Settings(
        Path dataDirectory,
        Network network,
        AccessPolicy access,
        Kafka kafka,
        Peering peering,
        Set<Role> roles,
        OptionalInt shards,
        OptionalInt writeBufferKilobytes) {

    public boolean has(Role role) {
        return roles.contains(role);
    }

    /** Whether the process opens its cluster port. Nothing calls a gateway but clients. */
    public boolean servesPeers() {
        return !kafka.embedded() && !roles.equals(Set.of(Role.GATEWAY));
    }

    /**
     * How the process stands to the other nodes of a cluster.
     *
     * @param advertised where they reach the port. Drivers are told the same host
     */
    public record Peering(
            int port, HostAndPort advertised, Optional<String> name, Member.Policy policy, Optional<MutualTls> tls) {}

    /** Where clients connect. */
    public record Network(InetAddress listen, int cqlPort, int httpPort, Optional<Tls> tls) {}

    /**
     * Where the log is.
     *
     * @param servers the external brokers, or empty for the embedded one
     * @param clientOptions given to every Kafka client as they are
     */
    public record Kafka(Optional<String> servers, int embeddedPort, boolean fsync, Map<String, String> clientOptions) {
        public boolean embedded() {
            return servers.isEmpty();
        }

        /** The options may hold passwords, so they are left out. */
        @Override
        public String toString() {
            return servers.orElse("embedded");
        }
    }
}
