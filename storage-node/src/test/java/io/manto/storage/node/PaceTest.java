package io.manto.storage.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.log.LogRecord;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaceTest {
    private final Simulation simulation = new Simulation(1);

    @ParameterizedTest
    @ValueSource(longs = {0, -60_000, 60_000})
    void aBacklogShowsBetweenRecordsWhateverTheBrokersClockSays(long skewMillis) {
        MemoryLogs logs = new MemoryLogs(simulation, 1);
        logs.setSoleWriter(false);
        Pace pace = new Pace(logs.shard(0), simulation.create("applier"));
        long appendedMillis = simulation.nowMicros() / 1000 + skewMillis;
        for (int offset = 0; offset < 100; offset++) {
            long start = simulation.nowMicros();
            pace.applying(new LogRecord(offset, appendedMillis, new byte[0]), start);
            simulation.runFor(10);
            pace.applied(1, start);
        }
        assertThat(pace.lagMicros(100)).isEqualTo(1_000_000);
        simulation.runFor(100);
        assertThat(pace.lagMicros(100)).isZero();
    }
}
