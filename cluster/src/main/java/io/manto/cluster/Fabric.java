package io.manto.cluster;

import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.core.service.DeliveryService;
import io.manto.core.service.DerivedService;
import io.manto.core.service.Peers;
import io.manto.core.service.SchemaLease;
import io.manto.core.service.ShardHost;
import io.manto.core.service.Share;
import io.manto.core.service.SnapshotSource;
import io.manto.core.service.StorageService;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What joins the services of a database, in one process or across many. A process adds the services that it runs, and
 * then starts the fabric, which gives them their work.
 */
public interface Fabric extends AutoCloseable {
    <T extends StorageService & SnapshotSource & ShardHost> void addStorage(T node);

    /** {@code carry} is told which shards' feeds the service is to deliver. */
    void addDelivery(Role role, DeliveryService service, Consumer<Set<Integer>> carry);

    /** For streams of the role that are not feeds. {@code take} is told each new share of them. */
    void addStreams(Role role, Consumer<Share> take);

    Peers peers();

    StorageService storage();

    DeliveryService batches();

    /** The index service or the view service. */
    DerivedService derived(Role role);

    SchemaLease lease();

    Roster roster();

    /** Tells of the roster from time to time, and whenever it has changed. */
    void subscribe(Consumer<Roster> listener);

    /** Blocks until the process has taken its place. */
    void start();

    /** Why the process is not ready for work. Empty if it is. */
    List<String> troubles();

    /** Gives the services no more work, and sends callers elsewhere. The services are stopped next. */
    void leave();

    @Override
    void close();
}
