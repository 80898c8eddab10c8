package io.manto.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.core.command.Command;
import io.manto.core.command.Edit;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Mutation;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.Limits;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.runtime.Futures;
import io.manto.log.testing.Faults;
import io.manto.log.testing.MemoryLogs;
import io.manto.log.testing.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackingCommandLogTest {
    private final Simulation simulation = new Simulation(1);
    private final MemoryLogs logs = new MemoryLogs(simulation, 1);
    private final CommandLog log = new PackingCommandLog(logs, simulation::nowMicros);

    @Test
    void sendsTheFirstAtOnceAndPacksThoseBehindIt() {
        List<CompletableFuture<LogPosition>> positions = List.of(
                log.append(0, 3, new Command.Build(1)),
                log.append(0, 5, new Command.Build(2)),
                log.append(0, 4, new Command.Build(3)));

        assertThat(simulation.await(Futures.all(positions)))
                .containsExactly(new LogPosition(0, 0), new LogPosition(1, 0), new LogPosition(1, 1));
        assertThat(batches()).extracting(CommandBatch::schemaVersion).containsExactly(3L, 5L);
        assertThat(batches().get(1).commands()).containsExactly(new Command.Build(2), new Command.Build(3));
        assertThat(batches().get(0).writerTimeMicros()).isEqualTo(Simulation.START_MICROS);
    }

    @Test
    void neverSendsACommandTwiceAndNeverMisplacesOne() {
        logs.setFaults(Faults.FREQUENT);
        List<CompletableFuture<LogPosition>> positions = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            positions.add(log.append(0, 0, new Command.Build(i)));
            simulation.runFor(simulation.random().nextInt(3));
        }
        simulation.runFor(10_000);

        List<CommandBatch> batches = batches();
        assertThat(batches.stream().flatMap(batch -> batch.commands().stream())).doesNotHaveDuplicates();
        assertThat(positions).allMatch(CompletableFuture::isDone).anyMatch(CompletableFuture::isCompletedExceptionally);
        long lastOffset = 0;
        for (int i = 0; i < positions.size(); i++) {
            if (Futures.succeeded(positions.get(i))) {
                LogPosition position = positions.get(i).join();
                assertThat(batches.get((int) position.offset()).commands().get(position.index()))
                        .isEqualTo(new Command.Build(i));
                assertThat(position.offset()).isGreaterThanOrEqualTo(lastOffset);
                lastOffset = position.offset();
            } else {
                assertThat(errorOf(positions.get(i))).isEqualTo(ErrorCode.WRITE_TIMEOUT);
            }
        }
    }

    @Test
    void aFailedRecordSparesTheCommandsThatWait() {
        logs.setFaults(new Faults(1, 0, 0, 0));
        CompletableFuture<LogPosition> lost = log.append(0, 0, new Command.Tick());
        CompletableFuture<LogPosition> waiting = log.append(0, 0, new Command.Tick());
        logs.setFaults(Faults.NONE);

        assertThat(simulation.await(waiting)).isEqualTo(new LogPosition(0, 0));
        assertThat(errorOf(lost)).isEqualTo(ErrorCode.WRITE_TIMEOUT);
    }

    @Test
    void shedsOnlyClientsWritesAndOnlyWhileTooMuchWaits() {
        Command write = write(ShardPacker.RECORD_BYTES / 2);
        List<CompletableFuture<LogPosition>> positions =
                IntStream.range(0, 80).mapToObj(i -> log.append(0, 0, write)).toList();

        assertThat(errorOf(positions.get(79))).isEqualTo(ErrorCode.OVERLOADED);
        simulation.await(log.append(0, 0, new Command.Tick()));
        simulation.await(log.append(0, 0, write));
        assertThat(logs.shard(0).records()).allMatch(record -> record.payload().length < ShardPacker.RECORD_BYTES);
        assertThat(batches().stream().mapToInt(batch -> batch.commands().size()).sum())
                .isEqualTo(positions.stream().filter(Futures::succeeded).count() + 2);
    }

    @Test
    void refusesACommandThatNoRecordCouldHold() {
        assertThat(errorOf(log.append(0, 0, write(Limits.COMMAND_BYTES)))).isEqualTo(ErrorCode.INVALID);
    }

    private List<CommandBatch> batches() {
        return logs.shard(0).records().stream()
                .map(record -> CommandBatch.decode(record.payload()))
                .toList();
    }

    private static Command write(int valueBytes) {
        RowKey key = RowKey.ofStatic(new byte[16]);
        List<Edit> edits = List.of(new Edit.Assign(1, new byte[valueBytes]));
        return Command.Write.of(List.of(new Mutation.RowWrite(1, key, Mutation.RowWrite.Kind.UPDATE, 0, 0, edits)));
    }

    private static ErrorCode errorOf(CompletableFuture<?> failed) {
        return failed.handle((result, failure) -> MantoException.from(failure).code())
                .getNow(null);
    }
}
