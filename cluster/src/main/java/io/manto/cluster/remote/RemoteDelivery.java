package io.manto.cluster.remote;

import io.manto.cluster.membership.Role;
import io.manto.cluster.placement.Sharing;
import io.manto.cluster.remote.Failover.Patience;
import io.manto.cluster.transport.Endpoint;
import io.manto.cluster.transport.Method;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.DerivedService;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All the instances of the index, view or ingest service as one. */
public final class RemoteDelivery implements DerivedService {
    private final Directory directory;
    private final Role role;
    private final DeliveryMethods methods;
    private final Scheduler scheduler;

    private record Instances(Directory directory, Role role, int stream) implements Failover.Candidates {
        @Override
        public List<Endpoint> endpoints() {
            return Sharing.inTurn(directory.instances(role), stream);
        }

        @Override
        public String describe() {
            return "node with the role " + role;
        }

        @Override
        public HedgeBudget hedges() {
            return directory.hedges();
        }
    }

    public RemoteDelivery(Directory directory, Role role, Scheduler scheduler) {
        this.directory = directory;
        this.role = role;
        this.scheduler = scheduler;
        methods = new DeliveryMethods(role);
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitDelivered(
            int shard, int storageId, int footprint, long schemaVersion) {
        return call(
                methods.awaitDelivered,
                shard,
                new DeliveryMethods.Target(storageId, footprint, schemaVersion),
                Patience.WAITING);
    }

    @Override
    public CompletableFuture<Long> lag(int shard, int storageId) {
        return call(methods.lag, shard, storageId, Patience.WAITING);
    }

    @Override
    public CompletableFuture<List<Difference>> check(int storageId, long schemaVersion) {
        return call(methods.check, storageId, schemaVersion, Patience.ENDLESS);
    }

    private <Q, A extends @Nullable Object> CompletableFuture<A> call(
            Method<Q, A> method, int subject, Q request, Patience patience) {
        return Failover.call(
                new Instances(directory, role, subject),
                node -> node.call(method, subject, request),
                patience,
                scheduler);
    }
}
