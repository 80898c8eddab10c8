package io.manto.delivery.derive;

import io.manto.core.service.DerivedService;
import io.manto.delivery.DeliveryContext;
import io.manto.delivery.check.Checker;
import io.manto.delivery.feed.FeedService;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A service that delivers, builds and checks all that is of one {@link DerivedKind}. */
public class DerivingService extends FeedService implements DerivedService {
    private final Builds builds;
    private final Checker checker;

    protected DerivingService(DeliveryContext context, DerivedKind kind) {
        super(context, kind.feed(), kind::newMapper);
        String name = kind.feed().name().toLowerCase(Locale.ROOT);
        builds = Builds.follow(context, kind, context.schedulers().create(name + "-builds"));
        checker = new Checker(context, kind, context.schedulers().create(name + "-checks"));
    }

    @Override
    public synchronized void serve(Set<Integer> shards) {
        super.serve(shards);
        builds.serve(shards);
    }

    @Override
    public CompletableFuture<List<Difference>> check(int storageId, long schemaVersion) {
        return checker.check(storageId, schemaVersion);
    }
}
