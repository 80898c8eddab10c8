package io.manto.server.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.log.CommandLog;
import io.manto.log.testing.Simulation;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dsimulation.seeds=N} runs more histories, and {@code -Dsimulation.seed=N} names the first. */
class SimulationTest {
    private static final long FIRST_SEED = Long.getLong("simulation.seed", 1);
    private static final int SEEDS = Integer.getInteger("simulation.seeds", 8);

    /** A planted bug must show within this many histories. */
    private static final int PATIENCE = 6;

    @TempDir
    Path directory;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void keepsItsPromisesThroughFaults(long seed) {
        run(seed, UnaryOperator.identity());
    }

    @Test
    void catchesDeliveryThatSendsACommandBeforeTheLastIsAcknowledged() {
        assertCaught(log -> (shard, version, command) -> {
            CompletableFuture<LogPosition> appended = log.append(shard, version, command);
            return command instanceof Command.Deliver
                    ? CompletableFuture.completedFuture(new LogPosition(0, 0))
                    : appended;
        });
    }

    @Test
    void catchesDeliveryThatResendsUnderNewMarks() {
        AtomicInteger sends = new AtomicInteger();
        assertCaught(log -> (shard, version, command) -> log.append(
                shard,
                version,
                command instanceof Command.Deliver delivery
                        ? new Command.Deliver(delivery.stream() + '#' + sends.incrementAndGet(), delivery.parcels())
                        : command));
    }

    static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + SEEDS);
    }

    private void assertCaught(UnaryOperator<CommandLog> bug) {
        assertThatThrownBy(() -> LongStream.range(0, PATIENCE).forEach(seed -> run(seed, bug)))
                .hasCauseInstanceOf(Invariant.Violation.class)
                .hasMessageFindingMatch("READS_ARE_FRESH|_EQUAL_|CHECK_IS_CLEAN|ACKNOWLEDGED_WRITES_SURVIVE");
    }

    private void run(long seed, UnaryOperator<CommandLog> tampering) {
        // Neighbouring seeds would start a Random with much the same numbers.
        Simulation simulation =
                new Simulation(Hashing.murmur3_128().hashLong(seed).asLong());
        Cluster.Shape shape = seed % 2 == 0 ? Cluster.Shape.EMBEDDED : Cluster.Shape.DOUBLED;
        try (Cluster cluster = new Cluster(simulation, shape, directory.resolve("seed-" + seed), tampering)) {
            new History(simulation, cluster).run();
        } catch (RuntimeException | AssertionError e) {
            Throwable cause = Iterables.find(Throwables.getCausalChain(e), Invariant.Violation.class::isInstance, e);
            throw new AssertionError(
                    "Repeat with -Dsimulation.seed=%d -Dsimulation.seeds=1: %s".formatted(seed, cause.getMessage()),
                    cause);
        }
    }
}
