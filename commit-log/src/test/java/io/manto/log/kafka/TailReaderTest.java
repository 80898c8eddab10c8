package io.manto.log.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.runtime.Futures;
import io.manto.core.runtime.Scheduler;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLog;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A log in memory plays Kafka, and the tail hears only of the appends that it acknowledges. */
class TailReaderTest {
    @Test
    void readersSeeTheWholeLogWhateverTheTailMisses() {
        for (int seed = 0; seed < 100; seed++) {
            Simulation simulation = new Simulation(seed);
            MemoryLog kafka = new MemoryLog(simulation.create("broker"), simulation.random());
            Tail tail = new Tail(0, 300);
            List<List<LogRecord>> seen = new ArrayList<>();
            for (int reader = 0; reader <= seed % 2; reader++) {
                seen.add(new ArrayList<>());
                readOn(new TailReader(tail, kafka::read, 0), seen.get(reader), simulation, simulation.create("reader"));
            }

            kafka.setFaults(Faults.FREQUENT);
            for (int i = 0; i < 200; i++) {
                append(simulation, kafka, tail);
            }
            kafka.setFaults(Faults.NONE);
            simulation.runFor(5000);
            append(simulation, kafka, tail);
            simulation.runFor(5000);

            assertThat(seen).as("seed %d", seed).containsOnly(kafka.records());
        }
    }

    @Test
    void aReaderThatKeepsUpNeverFetches() {
        Tail tail = new Tail(7, 1000);
        RecordLog.Reader reader = new TailReader(
                tail,
                offset -> {
                    throw new AssertionError("Fetched " + offset);
                },
                7);
        List<LogRecord> records = List.of(record(7), record(8), record(9));

        var waiting = reader.next();
        records.forEach(tail::add);

        assertThat(waiting).isCompletedWithValue(records.subList(0, 1));
        assertThat(reader.next()).isCompletedWithValue(records.subList(1, 3));
        assertThat(reader.next()).isNotDone();
    }

    private static LogRecord record(long offset) {
        return new LogRecord(offset, 0, new byte[1]);
    }

    private static void append(Simulation simulation, MemoryLog kafka, Tail tail) {
        simulation.await(kafka.append(new byte[10])
                .thenAccept(offset -> tail.add(kafka.records().get(offset.intValue())))
                .exceptionally(unacknowledged -> null));
    }

    /** Now and then it stalls for long enough that the tail overflows. */
    private static void readOn(RecordLog.Reader reader, List<LogRecord> seen, Simulation simulation, Scheduler thread) {
        Futures.whenDone(
                reader.next(),
                records -> {
                    seen.addAll(records);
                    int stall = simulation.random().nextInt(10) == 0 ? 50 : 0;
                    thread.schedule(stall, () -> readOn(reader, seen, simulation, thread));
                },
                failure -> seen.clear());
    }
}
