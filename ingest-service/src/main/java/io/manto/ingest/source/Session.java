package io.manto.ingest.source;

import static io.manto.ingest.source.Blocking.await;
import static java.util.Objects.requireNonNull;

import io.manto.core.read.Freshness;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.core.service.ShardStatus;
import io.manto.delivery.DeliveryContext;
import io.manto.ingest.source.Brokers.Topic;
import io.manto.ingest.source.Position.Claim;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Reads a source's partitions in rounds, until something changes or fails. A round is fetched, decoded, claimed, sent and
 * settled, and the next is decoded while it is on its way.
 *
 * <p>The claim makes it exactly once. After a crash, the records that were claimed but not settled are decoded by the
 * claim's schema, and so give the same writes and rejects. The shards drop the writes that they have seen, {@link Rejects}
 * leaves out those that its topic has, and the counts move only with the settled offset.
 */
final class Session implements AutoCloseable {
    /** Also how soon an idle source notices new partitions, a new topic or a new share. */
    private static final Duration IDLE_WAIT = Duration.ofMillis(500);
    /** A round is settled together with the next one's claim, if that follows as soon as this. */
    private static final Duration SETTLE_WAIT = Duration.ofMillis(20);

    private final Assignment assignment;
    private final DeliveryContext context;
    private final Ledger ledger;
    private final Topic topic;
    private final List<Integer> partitions;
    private final Rejects rejects;
    private final Fetcher fetcher;
    private final Map<Integer, Conveyor> conveyors = new HashMap<>();
    private List<Load> sent = List.of();
    private boolean healthy;

    Session(Assignment assignment, Ledger ledger) {
        this.assignment = assignment;
        this.ledger = ledger;
        context = assignment.context();
        topic = Opening.open(assignment, ledger);
        partitions = ledger.positions().keySet().stream().sorted().toList();
        ledger.save();
        rejects = new Rejects(assignment, topic, ledger.positions());
        fetcher = new Fetcher(assignment, topic, ledger.positions());
    }

    /** One round. False if the topic or this instance's share of it has changed, and a new session must take over. */
    boolean step() {
        List<Slice> slices = fetcher.fetch(sent.isEmpty() ? IDLE_WAIT : SETTLE_WAIT);
        // Asked after the fetch, since a consumer moves on to a new topic of the same name without a word.
        CompletableFuture<Topic> latest = assignment.brokers().describe(topic.name());
        List<Load> round = slices.isEmpty() ? List.of() : decode(slices);
        if (!await(latest).equals(topic) || !assignment.partitions(topic).equals(partitions)) {
            advance(List.of());
            return false;
        }
        round.forEach(load -> fetcher.resumeAt(load.partition(), load.end()));
        advance(round);
        if (round.stream().anyMatch(Load::truncates)) {
            // What follows must be decoded by the schema that the truncation makes.
            advance(List.of());
        }
        return true;
    }

    /** Whether it has settled a round, or found nothing to do. */
    boolean isHealthy() {
        return healthy;
    }

    @Override
    public void close() {
        conveyors.values().forEach(Conveyor::close);
        try (rejects) {
            fetcher.close();
        }
    }

    /** By a schema that has every change which was acknowledged before the records were produced. */
    private List<Load> decode(List<Slice> slices) {
        Schema known = context.catalog().current();
        CompletableFuture<ShardStatus> shard =
                context.storage().status(Ledger.SHARD, new Freshness(known.version(), false));
        List<Load> round = decode(slices, known);
        long version = await(shard).schemaVersion();
        return version == known.version() ? round : decode(slices, schemaAt(version));
    }

    private List<Load> decode(List<Slice> slices, Schema schema) {
        return slices.stream().map(slice -> decode(slice, schema)).toList();
    }

    private Load decode(Slice slice, Schema schema) {
        Claim claim = ledger.get(slice.partition()).claim();
        return slice.start() < claim.end()
                ? Load.decode(slice.before(claim.end()), assignment, topic, schemaAt(claim.schemaVersion()))
                : Load.decode(slice, assignment, topic, schema);
    }

    /** Settles the round that is on its way, and claims and sends this one. */
    private void advance(List<Load> round) {
        rejects.flush();
        sent.forEach(this::settle);
        round.forEach(this::claim);
        ledger.save();
        healthy |= !sent.isEmpty() || (round.isEmpty() && fetcher.isCaughtUp());
        sent = round;
        if (!round.isEmpty()) {
            awaitCapacity();
            round.forEach(this::send);
        }
    }

    private void claim(Load load) {
        if (ledger.get(load.partition()).claim().end() < load.end()) {
            Claim claim = new Claim(load.end(), load.schema().version(), rejects.end());
            ledger.edit(load.partition(), position -> position.claiming(claim));
        }
    }

    private void send(Load load) {
        conveyors
                .computeIfAbsent(load.partition(), partition -> Conveyor.start(assignment, topic, partition))
                .send(load, fetcher.lag(load.partition()));
        load.rejects().forEach(rejects::send);
    }

    private void settle(Load load) {
        await(requireNonNull(conveyors.get(load.partition())).delivered(load));
        if (load.truncates()) {
            Truncation.endOf(load, assignment.source(), topic).apply(context);
        }
        ledger.edit(load.partition(), position -> position.movedTo(load.end(), load.totals()));
    }

    private void awaitCapacity() {
        await(Futures.allDone(IntStream.range(0, context.shards().count())
                .mapToObj(context.storage()::awaitCapacity)
                .toList()));
    }

    private Schema schemaAt(long version) {
        return await(context.catalog().at(version));
    }
}
