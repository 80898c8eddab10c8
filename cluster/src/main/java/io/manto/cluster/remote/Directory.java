package io.manto.cluster.remote;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Presence;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.placement.Sharing;
import io.manto.cluster.transport.Dispatcher;
import io.manto.cluster.transport.Endpoint;
import io.manto.cluster.transport.Link;
import io.manto.cluster.transport.Transport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who to call for what, by the latest roster. It keeps a link to each member that has been called. */
public final class Directory implements Consumer<Roster>, AutoCloseable {
    /** A replica that is further behind gets calls only when the others do not answer. */
    private static final long LAGGING_MILLIS = 1000;

    private final Member self;
    private final Dispatcher local;
    private final Transport transport;
    private final HedgeBudget hedges = new HedgeBudget();

    /** By the member's token, since a member that restarts is a new process. */
    @GuardedBy("this")
    private final Map<UUID, Link> links = new HashMap<>();

    @GuardedBy("this")
    private boolean closed;

    private volatile Routes routes;

    /** What is worked out from one roster, when it is first asked for. */
    private record Routes(Roster roster, Map<Integer, List<Endpoint>> replicas, Map<Role, List<Endpoint>> instances) {
        Routes(Roster roster) {
            this(roster, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
        }
    }

    public Directory(Member self, Dispatcher local, Transport transport, Roster roster) {
        this.self = self;
        this.local = local;
        this.transport = transport;
        routes = new Routes(roster);
    }

    @Override
    public void accept(Roster roster) {
        routes = new Routes(roster);
        Set<UUID> running = roster.members().values().stream()
                .filter(presence -> !presence.left())
                .map(presence -> presence.member().token())
                .collect(Collectors.toSet());
        removeLinks(token -> !running.contains(token)).forEach(Link::close);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        removeLinks(token -> true).forEach(Link::close);
    }

    UUID self() {
        return self.id();
    }

    /**
     * The nodes that serve the shard, best first. Callers agree on the best, so that their reads share its barriers. A
     * node that is down comes last: it may only have lost Kafka.
     */
    List<Endpoint> replicas(int shard) {
        Routes current = routes;
        return current.replicas().computeIfAbsent(shard, unused -> endpoints(ranked(current.roster(), shard).stream()));
    }

    /** Empty unless every holder is up and says that its replica has stopped, so that there is nobody to wait for. */
    Optional<String> whyAllHaveStopped(int shard) {
        return replicas(shard).isEmpty() ? routes.roster().whyAllHaveStopped(shard) : Optional.empty();
    }

    /** The roster has no say until the node is in it. */
    int replicasWanted() {
        return Math.max(self.policy().replicas(), routes.roster().policy().replicas());
    }

    HedgeBudget hedges() {
        return hedges;
    }

    List<Endpoint> otherReplicas(int shard) {
        return endpoints(ranked(routes.roster(), shard).stream()
                .filter(node -> node.isUp() && !node.id().equals(self.id())));
    }

    /** The instances that are up, in the order of their shares. */
    List<Endpoint> instances(Role role) {
        Routes current = routes;
        return current.instances().computeIfAbsent(role, unused -> endpoints(current.roster().up(role).stream()));
    }

    private List<Presence> ranked(Roster roster, int shard) {
        List<Presence> serving = roster.members().values().stream()
                .filter(node -> !node.left() && node.reportsServing(shard))
                .toList();
        List<UUID> holders = roster.placement().shards().get(shard).holders();
        return Sharing.inTurn(serving, shard).stream()
                .sorted(Comparator.comparing((Presence node) -> !node.isUp())
                        .thenComparing(node ->
                                Objects.requireNonNull(node.report().replicas().get(shard))
                                                .progress()
                                                .lagMillis()
                                        > LAGGING_MILLIS)
                        .thenComparing(node -> !holders.contains(node.id()))
                        .thenComparing(node -> !node.id().equals(self.id())))
                .toList();
    }

    private List<Endpoint> endpoints(Stream<Presence> nodes) {
        return nodes.map(Presence::member)
                .flatMap(member -> endpoint(member).stream())
                .toList();
    }

    private synchronized Optional<Endpoint> endpoint(Member member) {
        if (member.id().equals(self.id())) {
            return Optional.of(local);
        }
        return member.address()
                .filter(address -> !closed)
                .map(address ->
                        links.computeIfAbsent(member.token(), token -> transport.link(member.name(), address, token)));
    }

    /** They are closed outside the lock, since that fails their calls, which then look for others. */
    private synchronized List<Link> removeLinks(Predicate<UUID> unwanted) {
        Map<UUID, Link> doomed = Maps.filterKeys(links, unwanted::test);
        List<Link> removed = List.copyOf(doomed.values());
        doomed.clear();
        return removed;
    }
}
