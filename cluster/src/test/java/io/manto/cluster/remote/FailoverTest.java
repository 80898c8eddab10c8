package io.manto.cluster.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.cluster.transport.Endpoint;
import io.manto.cluster.transport.Method;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.Scheduler;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailoverTest implements Failover.Candidates {
    private final Simulation simulation = new Simulation(1);
    private final Scheduler scheduler = simulation.create("failover");
    private final List<Endpoint> replicas = new ArrayList<>();
    private final HedgeBudget hedges = new HedgeBudget();

    @Test
    void asksOnlyTheBestWhileItAnswers() {
        add(() -> after(900, "first"));
        Replica second = add(() -> after(0, "second"));
        assertThat(call()).isEqualTo("first");
        assertThat(second.calls).isZero();
    }

    @Test
    void movesOnAtOnceFromAFailureOfOneReplica() {
        add(() -> failure(ErrorCode.UNAVAILABLE));
        add(() -> failure(ErrorCode.READ_FAILURE));
        add(() -> after(0, "third"));
        assertThat(call()).isEqualTo("third");
        assertThat(elapsedMillis()).isLessThan(100);
    }

    @Test
    void takesAFailureThatAnyReplicaWouldGiveAsTheAnswer() {
        add(() -> failure(ErrorCode.SCHEMA_CHANGED));
        add(() -> after(0, "second"));
        assertThatThrownBy(this::call).hasMessage("SCHEMA_CHANGED");
    }

    @Test
    void hedgesSoonerForASilentReplicaThanForASlowOne() {
        Replica stuck = add(CompletableFuture::new);
        add(() -> after(0, "second"));
        assertThat(call()).isEqualTo("second");
        assertThat(elapsedMillis()).isBetween(1000L, 1100L);

        stuck.paused = true;
        assertThat(call()).isEqualTo("second");
        assertThat(elapsedMillis()).isLessThan(1400);
        assertThat(call()).isEqualTo("second");
        assertThat(stuck.calls)
                .as("it is not asked once it is known to be silent")
                .isEqualTo(2);
    }

    @Test
    void repeatsFewCallsWhenAllAreSlow() {
        add(() -> after(2000, "first"));
        Replica second = add(() -> after(2000, "second"));
        int calls = 10 * HedgeBudget.BURST;
        for (int i = 0; i < calls; i++) {
            assertThat(call()).isEqualTo("first");
        }
        assertThat(second.calls).isBetween(HedgeBudget.BURST, HedgeBudget.BURST + calls / HedgeBudget.CALLS_PER_HEDGE);
    }

    @Test
    void needsNoBudgetToLeaveAReplicaThatIsSilentOrNoLongerTheBest() {
        Replica stuck = add(CompletableFuture::new);
        add(() -> after(0, "second"));
        IntStream.range(0, HedgeBudget.BURST).forEach(hedge -> hedges.tryHedge());

        scheduler.schedule(4000, () -> Collections.reverse(replicas));
        assertThat(call()).isEqualTo("second");
        assertThat(elapsedMillis()).isBetween(4000L, 4200L);

        Collections.reverse(replicas);
        stuck.paused = true;
        assertThat(call()).isEqualTo("second");
    }

    @Test
    void doesNotWaitOutARefusalThatEveryReplicaGives() {
        add(() -> CompletableFuture.failedFuture(new Refusal("The disk is full")));
        add(() ->
                elapsedMillis() < 1000 ? after(0, "room") : CompletableFuture.failedFuture(new Refusal("So is this")));
        assertThat(call()).isEqualTo("room");

        simulation.runFor(1000);
        assertThatThrownBy(this::call).hasMessage("The disk is full");
        assertThat(elapsedMillis()).isLessThan(1100);
    }

    @Test
    void waitsForAReplicaThatIsStarting() {
        add(() -> elapsedMillis() < 3000 ? failure(ErrorCode.UNAVAILABLE) : after(0, "started"));
        assertThat(call()).isEqualTo("started");
    }

    @Test
    void returnsToAReplicaThatWasStartingWhileTheOtherIsStuck() {
        add(() -> elapsedMillis() < 3000 ? failure(ErrorCode.UNAVAILABLE) : after(0, "started"));
        add(CompletableFuture::new);
        assertThat(call()).isEqualTo("started");
    }

    @Test
    void givesTheReasonOfAReplicaThatWasThere() {
        add(() -> failure(ErrorCode.READ_FAILURE));
        add(CompletableFuture::new).paused = true;
        add(() -> failure(ErrorCode.UNAVAILABLE));
        assertThatThrownBy(this::call).hasMessage("READ_FAILURE");
        assertThat(elapsedMillis()).isLessThan(1000);
    }

    @Test
    void givesUpAtItsDeadline() {
        assertThatThrownBy(this::call).hasMessage("No replica has answered");
        assertThat(elapsedMillis()).isBetween(Limits.REQUEST_TIMEOUT_MILLIS, Limits.REQUEST_TIMEOUT_MILLIS + 1100);
    }

    @Override
    public List<Endpoint> endpoints() {
        return replicas;
    }

    @Override
    public String describe() {
        return "replica";
    }

    @Override
    public HedgeBudget hedges() {
        return hedges;
    }

    private String call() {
        return simulation.await(
                Failover.call(this, endpoint -> ((Replica) endpoint).answer(), Failover.Patience.PROMPT, scheduler));
    }

    private long elapsedMillis() {
        return (simulation.nowMicros() - Simulation.START_MICROS) / 1000;
    }

    private Replica add(Supplier<CompletableFuture<String>> answers) {
        Replica replica = new Replica(answers);
        replicas.add(replica);
        return replica;
    }

    private CompletableFuture<String> after(long millis, String answer) {
        CompletableFuture<String> later = new CompletableFuture<>();
        scheduler.schedule(millis, () -> later.complete(answer));
        return later;
    }

    private static CompletableFuture<String> failure(ErrorCode code) {
        return CompletableFuture.failedFuture(new MantoException(code, code.name()));
    }

    private static final class Replica implements Endpoint {
        final Supplier<CompletableFuture<String>> answers;
        boolean paused;
        boolean silent;
        int calls;

        Replica(Supplier<CompletableFuture<String>> answers) {
            this.answers = answers;
        }

        CompletableFuture<String> answer() {
            calls++;
            return answers.get();
        }

        @Override
        public <Q, A> CompletableFuture<A> call(Method<Q, A> method, int subject, Q request) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void probe() {
            silent = paused;
        }

        @Override
        public boolean isSilent() {
            return silent;
        }
    }
}
