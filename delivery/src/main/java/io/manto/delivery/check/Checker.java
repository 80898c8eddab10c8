package io.manto.delivery.check;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.schema.Schema;
import io.manto.core.service.DerivedService.Difference;
import io.manto.delivery.DeliveryContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Runs the checks of the views, or of the indexes. Each holds snapshots and memory, so only a few may run at once. */
public final class Checker {
    private static final int MOST_RUNNING = 4;
    private static final int MOST_ATTEMPTS = 10;

    private final DeliveryContext context;
    private final Checked kind;
    private final Scheduler scheduler;
    private final Semaphore running = new Semaphore(MOST_RUNNING);

    public Checker(DeliveryContext context, Checked kind, Scheduler scheduler) {
        this.context = context;
        this.kind = kind;
        this.scheduler = scheduler;
    }

    public CompletableFuture<List<Difference>> check(int storageId, long schemaVersion) {
        if (!running.tryAcquire()) {
            return CompletableFuture.failedFuture(
                    ErrorCode.OVERLOADED.exception("%d checks are running already", MOST_RUNNING));
        }
        return context.catalog()
                .at(schemaVersion)
                .thenComposeAsync(schema -> attempt(schema, storageId, 1), scheduler)
                .whenComplete((differences, failure) -> running.release());
    }

    private CompletableFuture<List<Difference>> attempt(Schema schema, int storageId, int number) {
        Cutter cutter = new Cutter(context, scheduler, storageId, schema.version());
        return Futures.attempt(() -> kind.isDelivered(schema, storageId)
                        ? cutter.acrossDelivery(kind.feed(), kind.newMapper())
                        : cutter.inPlace())
                .thenCompose(cut -> context.catalog()
                        .at(cut.schemaVersion())
                        .thenComposeAsync(latest -> Comparison.run(kind.audit(latest, storageId), cut), scheduler))
                .whenCompleteAsync((differences, failure) -> cutter.close(), scheduler)
                .exceptionallyCompose(
                        failure -> MantoException.from(failure) instanceof Disturbed && number < MOST_ATTEMPTS
                                ? attempt(schema, storageId, number + 1)
                                : CompletableFuture.failedFuture(failure));
    }
}
