package io.manto.gateway.protocol;

import com.datastax.oss.protocol.internal.ProtocolConstants.StatusChangeType;
import com.datastax.oss.protocol.internal.ProtocolConstants.TopologyChangeType;
import com.datastax.oss.protocol.internal.response.Event;
import com.datastax.oss.protocol.internal.response.event.StatusChangeEvent;
import com.datastax.oss.protocol.internal.response.event.TopologyChangeEvent;
import com.google.common.collect.Sets;
import io.manto.gateway.system.Topology;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Turns successive lists of the other gateways into the events that drivers listen for. */
final class PeerEvents implements Consumer<List<Topology.Gateway>> {
    private final Consumer<Event> listener;
    private Set<Topology.Gateway> known = Set.of();

    PeerEvents(Consumer<Event> listener) {
        this.listener = listener;
    }

    @Override
    public void accept(List<Topology.Gateway> peers) {
        Set<Topology.Gateway> now = Set.copyOf(peers);
        for (Topology.Gateway gone : Sets.difference(known, now)) {
            listener.accept(new StatusChangeEvent(StatusChangeType.DOWN, gone.address()));
            listener.accept(new TopologyChangeEvent(TopologyChangeType.REMOVED_NODE, gone.address()));
        }
        for (Topology.Gateway added : Sets.difference(now, known)) {
            listener.accept(new TopologyChangeEvent(TopologyChangeType.NEW_NODE, added.address()));
            listener.accept(new StatusChangeEvent(StatusChangeType.UP, added.address()));
        }
        known = now;
    }
}
