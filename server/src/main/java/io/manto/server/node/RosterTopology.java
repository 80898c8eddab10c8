package io.manto.server.node;

import io.manto.cluster.Fabric;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.membership.RosterTables;
import io.manto.core.service.NodeStatus;
import io.manto.core.service.ReplicaStatus;
import io.manto.gateway.system.Topology;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;

/** The roster, as the gateway shows it to drivers and operators. */
record RosterTopology(Fabric fabric, Gateway local) implements Topology {
    @Override
    public List<Gateway> peers() {
        return peersIn(fabric.roster());
    }

    @Override
    public void subscribe(Consumer<List<Gateway>> listener) {
        fabric.subscribe(roster -> listener.accept(peersIn(roster)));
    }

    @Override
    public List<NodeStatus> nodes() {
        return new RosterTables(fabric.roster()).nodes();
    }

    @Override
    public List<ReplicaStatus> replicas() {
        return new RosterTables(fabric.roster()).replicas();
    }

    /** A gateway that restarts with a new id is in the roster twice for a moment, under one address. */
    private List<Gateway> peersIn(Roster roster) {
        return roster.up(Role.GATEWAY).stream()
                .flatMap(gateway -> gateway.member().cqlAddress().stream())
                .map(address -> Gateway.at(new InetSocketAddress(address.getHost(), address.getPort())))
                .filter(gateway -> !gateway.equals(local))
                .distinct()
                .toList();
    }
}
