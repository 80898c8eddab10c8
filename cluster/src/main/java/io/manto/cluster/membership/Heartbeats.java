package io.manto.cluster.membership;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.SchemaLease;
import io.manto.log.Catalog;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one process in the roster, and with that renews its lease on the schema.
 *
 * <p>A heartbeat gives a lease from the time at which it was sent, once it has been read back and the process has every
 * version reported before it in the log. Whoever changes the schema reports the new version and reads that back. Every
 * later heartbeat then brings the version with it, so it remains to wait out the leases of the earlier ones.
 */
public final class Heartbeats implements SchemaLease {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeats.class);
    private static final long INTERVAL_MILLIS = 500;
    private static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** For clocks that run at different rates. */
    private static final long MARGIN_NANOS = LEASE_NANOS / 50;

    private final Membership membership;
    private final Member self;
    private final Catalog catalog;
    private final Supplier<Report> reports;
    private final Scheduler scheduler;
    private volatile long leaseEndNanos;
    private volatile boolean stopped;

    /** Shared by all who wait for the lease, so that an outage piles nothing up. */
    private volatile CompletableFuture<@Nullable Void> renewal = new CompletableFuture<>();

    private volatile boolean failing;
    private final AtomicBoolean hurried = new AtomicBoolean();

    public Heartbeats(Membership membership, Member self, Catalog catalog, Supplier<Report> reports) {
        this.membership = membership;
        this.self = self;
        this.catalog = catalog;
        this.reports = reports;
        scheduler = membership.scheduler();
        leaseEndNanos = membership.nanoTime();
    }

    /** Done once the process is in the roster, and holds a lease. */
    public CompletableFuture<?> start() {
        return beat().thenRun(() -> {
            scheduler.schedule(INTERVAL_MILLIS, this::keepBeating);
            if (self.roles().contains(Role.GATEWAY)) {
                catalog.subscribe(schema -> beatNow());
            }
        });
    }

    /** Tells the others of a change without waiting for the next interval. Changes that come together share a heartbeat. */
    public void beatNow() {
        if (hurried.compareAndSet(false, true)) {
            scheduler.execute(() -> {
                hurried.set(false);
                Futures.whenDone(beat(), roster -> {}, failure -> {});
            });
        }
    }

    /** Gives up the lease, and tells the others not to wait for this process. */
    public CompletableFuture<?> leave() {
        stopped = true;
        return Futures.done()
                .thenComposeAsync(
                        unused -> membership.post(new Notice.Heartbeat(self, reports.get(), true)), scheduler);
    }

    @Override
    public boolean isHeld() {
        return !stopped && leaseEndNanos - membership.nanoTime() > 0;
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitHeld() {
        CompletableFuture<@Nullable Void> next = renewal;
        if (isHeld()) {
            return Futures.done();
        }
        return stopped || failing ? CompletableFuture.failedFuture(noLease()) : next.copy();
    }

    @Override
    public CompletableFuture<@Nullable Void> awaitEveryGateway(long version) {
        return catalog.at(version)
                .thenCompose(schema -> beat())
                .thenCompose(roster -> Futures.allDone(roster.members().values().stream()
                        .filter(presence -> presence.has(Role.GATEWAY))
                        .map(gateway -> awaitGateway(gateway.id(), version))
                        .toList()));
    }

    private CompletableFuture<Roster> awaitGateway(UUID gateway, long version) {
        long leaseNanos = membership.heardNanos(gateway) + LEASE_NANOS + MARGIN_NANOS - membership.nanoTime();
        CompletableFuture<Roster> safe = membership.when(roster -> {
            Presence presence = roster.members().get(gateway);
            return presence != null && (presence.left() || presence.report().schemaVersion() >= version);
        });
        Scheduler.Timer expiry = scheduler.schedule(
                Math.max(0, TimeUnit.NANOSECONDS.toMillis(leaseNanos)), () -> safe.complete(membership.roster()));
        return safe.whenComplete((roster, failure) -> expiry.cancel());
    }

    private void keepBeating() {
        if (!stopped) {
            Futures.whenDone(
                    beat(),
                    roster -> scheduler.execute(this::succeeded),
                    failure -> scheduler.execute(() -> failed(failure)));
        }
    }

    private void succeeded() {
        if (failing) {
            LOG.info("Heartbeats reach Kafka again");
        }
        failing = false;
        scheduler.schedule(INTERVAL_MILLIS, this::keepBeating);
    }

    private void failed(MantoException failure) {
        if (!failing && !stopped) {
            LOG.warn("Heartbeats do not reach Kafka: {}", failure.getMessage());
        }
        failing = true;
        nextRenewal().completeExceptionally(noLease());
        scheduler.schedule(INTERVAL_MILLIS, this::keepBeating);
    }

    /** Composed on the scheduler, so that no heartbeat follows the last, or a later report. */
    private CompletableFuture<Roster> beat() {
        return Futures.done()
                .thenComposeAsync(
                        unused -> {
                            if (stopped) {
                                throw ErrorCode.UNAVAILABLE.exception("This node is stopping");
                            }
                            long sentNanos = membership.nanoTime();
                            CompletableFuture<Roster> renewed = membership
                                    .post(new Notice.Heartbeat(self, reports.get(), false))
                                    .thenCompose(roster -> catalog.at(Math.max(
                                                    roster.schemaVersion(),
                                                    catalog.current().version()))
                                            .thenRunAsync(() -> renew(sentNanos), scheduler)
                                            .thenApply(done -> roster));
                            return Futures.within(
                                    renewed,
                                    Limits.REQUEST_TIMEOUT_MILLIS,
                                    scheduler,
                                    () -> ErrorCode.UNAVAILABLE.exception(
                                            "Kafka has not answered a heartbeat in time"));
                        },
                        scheduler);
    }

    private void renew(long sentNanos) {
        if (sentNanos + LEASE_NANOS - leaseEndNanos > 0) {
            leaseEndNanos = sentNanos + LEASE_NANOS;
        }
        if (isHeld()) {
            nextRenewal().complete(null);
        }
    }

    private MantoException noLease() {
        return ErrorCode.UNAVAILABLE.exception(
                "This gateway %s, so it answers only SELECT ... ALLOW STALE",
                stopped ? "is stopping" : "cannot reach Kafka");
    }

    private CompletableFuture<@Nullable Void> nextRenewal() {
        CompletableFuture<@Nullable Void> awaited = renewal;
        renewal = new CompletableFuture<>();
        return awaited;
    }
}
