package io.manto.cluster.membership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.cluster.testing.Members;
import io.manto.core.schema.Keyspace;
import io.manto.core.schema.Schema;
import io.manto.core.schema.SchemaChange;
import io.manto.log.Catalog;
import io.manto.log.LogCatalog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLog;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaLeaseTest {
    private Simulation simulation;
    private MemoryLogs logs;
    private MemoryLog log;
    private List<Gateway> gateways;

    static LongStream seeds() {
        return LongStream.range(0, 10);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noGatewayHoldsALeaseWithoutAChangeThatWasAcknowledged(long seed) {
        startThree(seed);
        log.setFaults(Faults.FREQUENT);
        Random random = simulation.random();
        int acknowledged = 0;
        for (int round = 0; round < 30; round++) {
            Gateway slow = gateways.get(1 + random.nextInt(2));
            (random.nextBoolean() ? slow.schemaThread : slow.membershipThread).pause(random.nextInt(12_000));
            simulation.runFor(random.nextInt(2000));
            long version = changeSchema();
            if (simulation.await(
                    gateways.get(0).lease.awaitEveryGateway(version).handle((done, failure) -> failure == null))) {
                acknowledged++;
                long end = simulation.nowMicros() + 6_000_000;
                while (simulation.nowMicros() < end) {
                    assertThat(gateways)
                            .noneMatch(gateway -> gateway.lease.isHeld()
                                    && gateway.catalog.current().version() < version);
                    simulation.step();
                }
            }
        }
        assertThat(acknowledged).isGreaterThan(15);
    }

    @Test
    void onlyASilentGatewayCostsAWait() {
        startThree(1);
        assertThat(millisToChangeSchema()).isLessThan(100);
        simulation.await(gateways.get(1).lease.leave());
        assertThat(millisToChangeSchema()).isLessThan(100);
        gateways.get(2).membershipThread.crash();
        gateways.get(2).schemaThread.crash();
        assertThat(millisToChangeSchema()).isBetween(4000L, 5200L);
        assertThat(millisToChangeSchema()).isLessThan(100);
    }

    @Test
    void aLeaseLapsesWithTheLogAndReturnsWithIt() {
        startThree(1);
        Heartbeats lease = gateways.get(0).lease;
        log.setFaults(new Faults(1, 0, 0, 0));
        simulation.runFor(5000);
        assertThatThrownBy(() -> simulation.await(lease.awaitHeld())).hasMessageContaining("cannot reach Kafka");
        log.setFaults(Faults.NONE);
        simulation.runFor(1000);
        assertThat(lease.isHeld()).isTrue();
    }

    private void startThree(long seed) {
        simulation = new Simulation(seed);
        logs = new MemoryLogs(simulation, 1);
        log = new MemoryLog(simulation.create("broker"), simulation.random());
        gateways = List.of(new Gateway(), new Gateway(), new Gateway());
    }

    private long millisToChangeSchema() {
        long start = simulation.nowMicros();
        simulation.await(gateways.get(0).lease.awaitEveryGateway(changeSchema()));
        return (simulation.nowMicros() - start) / 1000;
    }

    private long changeSchema() {
        Catalog catalog = gateways.get(0).catalog;
        Schema before = catalog.current();
        Schema.Editor editor = before.edit();
        Schema after = editor.put(new Keyspace(editor.newId(), "k" + before.version(), Map.of(), true, List.of()))
                .build();
        assertThat(simulation.await(catalog.propose(SchemaChange.between(before, after))))
                .isTrue();
        return after.version();
    }

    /** It reads its two logs on threads that can stall apart, as when the logs have different leaders. */
    private final class Gateway {
        final Simulation.Host schemaThread = simulation.newHost();
        final Simulation.Host membershipThread = simulation.newHost();
        final Catalog catalog = LogCatalog.follow(logs.schema(), schemaThread.create("schema"));
        final Heartbeats lease = new Heartbeats(
                Membership.follow(log, 1, membershipThread.create("membership"), () -> simulation.nowMicros() * 1000),
                Members.of(simulation.random(), "gateway", Role.GATEWAY, 1),
                catalog,
                () -> new Report(catalog.current().version(), Map.of()));

        Gateway() {
            simulation.await(lease.start());
        }
    }
}
