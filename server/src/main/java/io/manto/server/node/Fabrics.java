package io.manto.server.node;

import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.manto.cluster.Cluster;
import io.manto.cluster.Fabric;
import io.manto.cluster.Standalone;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Role;
import io.manto.core.runtime.Schedulers;
import io.manto.log.Catalog;
import io.manto.log.kafka.KafkaLogs;
import io.manto.server.config.Settings;
import io.manto.server.config.StartupException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.UUID;

/** Makes the fabric that the settings ask for. */
final class Fabrics {
    private Fabrics() {}

    static Fabric of(Settings settings, UUID id, KafkaLogs logs, Catalog catalog, Schedulers schedulers) {
        Member self = member(settings, id);
        int shards = logs.shardMap().count();
        if (settings.kafka().embedded()) {
            return new Standalone(self, catalog, shards);
        }
        Settings.Peering peering = settings.peering();
        InetSocketAddress listen = new InetSocketAddress(settings.network().listen(), peering.port());
        return new Cluster(
                self, new Cluster.Network(listen, peering.tls()), logs.openMembership(), catalog, shards, schedulers);
    }

    /** Drivers are told addresses, and never names. */
    static InetSocketAddress cqlAddress(Settings settings) {
        String host = settings.peering().advertised().getHost();
        InetSocketAddress address =
                new InetSocketAddress(host, settings.network().cqlPort());
        if (address.isUnresolved() && settings.has(Role.GATEWAY)) {
            throw new StartupException("A gateway tells drivers its address, and --advertise " + host + " has none");
        }
        return address;
    }

    private static Member member(Settings settings, UUID id) {
        Settings.Peering peering = settings.peering();
        Optional<HostAndPort> address = Optional.of(peering.advertised()).filter(unused -> settings.servesPeers());
        Optional<HostAndPort> cqlAddress = settings.has(Role.GATEWAY)
                ? Optional.of(HostAndPort.fromParts(
                        InetAddresses.toAddrString(cqlAddress(settings).getAddress()),
                        settings.network().cqlPort()))
                : Optional.empty();
        String name = peering.name()
                .orElseGet(() -> address.or(() -> cqlAddress).orElseThrow().toString());
        return new Member(
                id,
                name,
                UUID.randomUUID(),
                Sets.immutableEnumSet(settings.roles()),
                address,
                cqlAddress,
                peering.policy());
    }
}
