package io.manto.gateway.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.gateway.frontend.ScriptedEngine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MeteredEngineTest {
    private final ScriptedEngine scripted = new ScriptedEngine();
    private final Engine engine = new MeteredEngine(scripted, FrontEnd.GRPC);
    private final RequestTally tally = scripted.statistics().of(FrontEnd.GRPC, RequestKind.OTHER);

    @Test
    void countsARequestOnceItIsAnswered() {
        assertThat(run("echo")).isDone();
        assertThat(run("wait")).isNotDone();
        assertThat(tally.successesWithinBounds()).endsWith(1);

        scripted.waiting.remove().complete(Result.DONE);

        assertThat(tally.successesWithinBounds()).endsWith(2);
        assertThat(scripted.statistics().of(FrontEnd.REST, RequestKind.OTHER).successesWithinBounds())
                .containsOnly(0);
    }

    @Test
    void countsFailuresByTheirCode() {
        assertThat(run("OVERLOADED")).isCompletedExceptionally();
        assertThatThrownBy(() -> engine.find(new byte[1])).isInstanceOf(MantoException.class);

        assertThat(tally.failures(ErrorCode.OVERLOADED)).isOne();
        assertThat(tally.failures(ErrorCode.UNPREPARED)).isOne();
        assertThat(tally.successesWithinBounds()).containsOnly(0);
    }

    @Test
    void aBucketIncludesItsBoundAndAllBelow() {
        tally.succeeded(10_000);
        tally.succeeded(10_001);
        tally.succeeded(60_000_000_000L);

        assertThat(tally.successesWithinBounds()).startsWith(1, 2, 2).endsWith(2, 3);
        assertThat(tally.successNanos()).isEqualTo(60_000_020_001L);
    }

    private CompletableFuture<Result> run(String script) {
        return engine.execute(Caller.ANONYMOUS, engine.prepare(Caller.ANONYMOUS, script), Options.of(List.of()));
    }
}
