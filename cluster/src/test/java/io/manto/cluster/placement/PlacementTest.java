package io.manto.cluster.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.cluster.membership.Heartbeats;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Membership;
import io.manto.cluster.membership.Namesakes;
import io.manto.cluster.membership.Notice;
import io.manto.cluster.membership.Placement;
import io.manto.cluster.membership.Report;
import io.manto.cluster.membership.Role;
import io.manto.cluster.membership.Roster;
import io.manto.cluster.testing.Members;
import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.core.service.ReplicaState;
import io.manto.core.service.ShardHost;
import io.manto.log.LogCatalog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLog;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The real membership, steward and hosting of simulated storage nodes, on a log that loses and delays records. */
class PlacementTest {
    private static final int SHARDS = 8;
    private static final int REPLICAS = 2;
    private static final ReplicaState FULL = new ReplicaState(ReplicaState.Phase.STOPPED, "No space left");

    private final List<StorageNode> nodes = new ArrayList<>();
    private final List<String> earlyDeletions = new ArrayList<>();
    private Simulation simulation;
    private MemoryLogs logs;
    private MemoryLog log;
    private int names;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyChangeEndsWithTheShardsSpreadEvenly(long seed) {
        startThree(seed);
        log.setFaults(Faults.FREQUENT);
        for (int change = 0; change < 8; change++) {
            StorageNode victim = nodes.get(simulation.random().nextInt(nodes.size()));
            switch (nodes.size() == REPLICAS ? 0 : simulation.random().nextInt(5)) {
                case 0 -> add("node-" + names++);
                case 1 -> victim.crash();
                case 2 -> retire(victim);
                case 3 -> victim.host.pause(30_000);
                default -> {
                    victim.crash();
                    add(victim.member.name());
                }
            }
            simulation.runFor(35_000);
            simulation.runUntil(this::isEven);
        }
        assertThat(simulation.await(log.bounds()).start()).as("trimmed").isPositive();
    }

    @Test
    void aNodeThatIsDownKeepsItsShardsForTheGracePeriod() {
        startThree(1);
        Placement before = placement();
        nodes.get(2).crash();
        simulation.runFor(Members.REPLACE_AFTER_MILLIS - 2000);
        assertThat(placement()).isEqualTo(before);
        simulation.runFor(10_000);
        assertThat(isEven()).isTrue();
    }

    @Test
    void aWipedNodeGetsItsShardsBackWithoutWaitingForThat() {
        startThree(1);
        StorageNode wiped = nodes.get(2);
        wiped.crash();
        add(wiped.member.name());
        simulation.runFor(Members.REPLACE_AFTER_MILLIS - 2000);
        assertThat(placement().shardsOn(wiped.member.id())).isZero();
        assertThat(isEven()).isTrue();

        simulation.runFor(10_000);
        assertThat(nodes.get(0).membership.roster().members()).doesNotContainKey(wiped.member.id());
    }

    @Test
    void anOutageOfTheLogCostsNobodyItsPlace() {
        startThree(1);
        Placement before = placement();
        Membership observer = nodes.get(0).membership;
        Set<Integer> counts = new HashSet<>();
        observer.subscribe(roster -> counts.add(roster.up(Role.STORAGE).size()));
        log.setFaults(new Faults(1, 0, 0, 0));
        simulation.runFor(10 * Members.REPLACE_AFTER_MILLIS);
        log.setFaults(Faults.NONE);
        simulation.runFor(10_000);
        assertThat(counts).containsExactly(3);
        assertThat(placement()).isEqualTo(before);
    }

    @Test
    void replicasThatStayStoppedMoveToOtherNodesAndDoNotComeBack() {
        startThree(1);
        Placement before = placement();
        StorageNode full = nodes.get(2);
        full.fillDisk();
        simulation.runFor(Members.REPLACE_AFTER_MILLIS - 2000);
        assertThat(placement()).isEqualTo(before);

        simulation.runUntil(full.shards::isEmpty);
        assertThat(IntStream.range(0, SHARDS)).allMatch(shard -> copies(shard) == REPLICAS);
        simulation.runFor(300_000);
        assertThat(full.shards).isEmpty();
        Roster summarized = simulation.await(follow("newcomer").refresh());
        assertThat(summarized.members().get(full.member.id()).stoppages().isEmpty())
                .isFalse();

        full.diskFull = false;
        simulation.runFor(3_600_000);
        assertThat(isEven()).as("it gets another chance").isTrue();
    }

    @Test
    void aShardThatHasStoppedEverywhereStaysWhereItIsAndSaysWhy() {
        startThree(1);
        Placement before = placement();
        nodes.get(0).fillDisk();
        simulation.runFor(2000);
        assertThat(nodes.get(0).membership.roster().whyAllHaveStopped(0)).isEmpty();

        nodes.forEach(StorageNode::fillDisk);
        simulation.runFor(3 * Members.REPLACE_AFTER_MILLIS);
        assertThat(placement()).isEqualTo(before);
        assertThat(nodes.get(0).membership.roster().whyAllHaveStopped(0)).contains(FULL.detail());
    }

    @Test
    void aNameIsRefusedOnlyWhileItsOwnerRuns() {
        startThree(1);
        assertThatThrownBy(() -> claim("node-0")).hasMessageContaining("A running node is already called node-0");

        List.copyOf(nodes).forEach(StorageNode::crash);
        claim("node-0");
    }

    private Membership follow(String name) {
        return Membership.follow(log, SHARDS, simulation.create(name), () -> 0);
    }

    private void claim(String name) {
        Membership membership = follow(name);
        simulation.await(membership.refresh());
        Member member = Members.of(simulation.random(), name, Role.STORAGE, REPLICAS);
        simulation.await(new Namesakes(membership, member).awaitNone());
    }

    private void startThree(long seed) {
        simulation = new Simulation(seed);
        logs = new MemoryLogs(simulation, 1);
        log = new MemoryLog(simulation.create("broker"), simulation.random());
        for (int node = 0; node < 3; node++) {
            add("node-" + names++);
        }
        simulation.runUntil(this::isEven);
        simulation.runFor(2000);
    }

    private void add(String name) {
        nodes.add(new StorageNode(name));
    }

    private void retire(StorageNode node) {
        Notice request = new Notice.Retirement(node.member.id(), true);
        while (!simulation.await(node.membership.post(request).handle((roster, failure) -> failure == null))) {
            simulation.runFor(100);
        }
        simulation.runUntil(node.shards::isEmpty);
        node.crash();
    }

    private Placement placement() {
        return nodes.get(0).membership.roster().placement();
    }

    private long copies(int shard) {
        return nodes.stream()
                .filter(node -> node.state(shard).equals(ReplicaState.SERVING))
                .count();
    }

    private boolean isEven() {
        IntSummaryStatistics load =
                nodes.stream().mapToInt(node -> node.shards.size()).summaryStatistics();
        return load.getMax() - load.getMin() <= 1
                && load.getSum() == SHARDS * REPLICAS
                && IntStream.range(0, SHARDS).allMatch(shard -> copies(shard) == REPLICAS)
                && nodes.stream()
                        .allMatch(node -> node.membership.roster().placement().equals(placement()));
    }

    @AfterEach
    void noShardWasDeletedBeforeEnoughOthersHadCaughtUp() {
        assertThat(earlyDeletions).isEmpty();
    }

    private final class StorageNode implements ShardHost {
        final Simulation.Host host = simulation.newHost();
        final Scheduler scheduler = host.create("membership");
        final Map<Integer, ReplicaState> shards = new HashMap<>();
        final Membership membership = Membership.follow(log, SHARDS, scheduler, () -> simulation.nowMicros() * 1000);
        final Member member;
        boolean diskFull;

        StorageNode(String name) {
            member = Members.of(simulation.random(), name, Role.STORAGE, REPLICAS);
            Heartbeats heartbeats = new Heartbeats(
                    membership, member, LogCatalog.follow(logs.schema(), scheduler), () -> Report.of(0, this, SHARDS));
            while (!simulation.await(heartbeats.start().handle((joined, failure) -> failure == null))) {
                simulation.runFor(100);
            }
            Steward.start(membership, member.id());
            membership.subscribe(new Hosting(this, member.id(), scheduler, heartbeats::beatNow));
        }

        void fillDisk() {
            diskFull = true;
            shards.replaceAll((shard, state) -> FULL);
        }

        void crash() {
            host.crash();
            nodes.remove(this);
        }

        @Override
        public CompletableFuture<Void> open(int shard) {
            CompletableFuture<Void> caughtUp = new CompletableFuture<>();
            ReplicaState copying = new ReplicaState(
                    ReplicaState.Phase.COPYING, UUID.randomUUID().toString());
            shards.put(shard, copying);
            scheduler.schedule(simulation.random().nextInt(2000), () -> {
                shards.replace(shard, copying, diskFull ? FULL : ReplicaState.SERVING);
                caughtUp.complete(null);
            });
            return caughtUp;
        }

        @Override
        public CompletableFuture<Void> release(int shard) {
            boolean served = ReplicaState.SERVING.equals(shards.remove(shard));
            if (served && copies(shard) < REPLICAS) {
                earlyDeletions.add(member.name() + " deleted shard " + shard);
            }
            return Futures.done();
        }

        @Override
        public List<Integer> shardsOnDisk() {
            return List.copyOf(shards.keySet());
        }

        @Override
        public ReplicaState state(int shard) {
            return shards.getOrDefault(shard, ReplicaState.ABSENT);
        }

        @Override
        public Progress progress(int shard) {
            return Progress.NONE;
        }
    }
}
