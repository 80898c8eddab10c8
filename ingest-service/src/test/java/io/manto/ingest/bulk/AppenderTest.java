package io.manto.ingest.bulk;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.bulk.LoadListener;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Table;
import io.manto.core.type.Values;
import io.manto.cql.ddl.SystemKeyspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AppenderTest implements LoadListener {
    private static final Table TABLE = SystemKeyspace.SYSTEM.define("t (k int PRIMARY KEY)");

    private final List<String> events = new ArrayList<>();
    private final Queue<CompletableFuture<LogPosition>> answers = new ArrayDeque<>();
    private final Queue<ErrorCode> noRoom = new ArrayDeque<>();
    private final Appender appender = new Appender(
            ShardMap.even(1),
            (shard, version, command) -> {
                events.add("append " + ((Command.Write) command).mutations().size());
                return answers.isEmpty() ? completedFuture(new LogPosition(0, 0)) : answers.remove();
            },
            shard -> noRoom.isEmpty()
                    ? Futures.done()
                    : failedFuture(noRoom.remove().exception("No room")),
            (shard, position) -> completedFuture(new Outcome.Applied()),
            this);

    @Test
    void aKeyThatComesAgainBeginsANewCommand() {
        add(1, 2, 3, 2, 4);
        appender.append(1);
        appender.settle();
        assertThat(events).containsExactly("append 3", "append 2", "written 5");
    }

    @Test
    void itWaitsOutAShardThatIsBehind() {
        noRoom.addAll(List.of(ErrorCode.OVERLOADED, ErrorCode.OVERLOADED));
        add(1);
        appender.append(1);
        assertThat(noRoom).isEmpty();
        assertThat(events).containsExactly("append 1");
    }

    @Test
    void nothingFollowsARoundWithAnUnknownOutcome() {
        CompletableFuture<LogPosition> late = new CompletableFuture<>();
        answers.add(late);
        add(7, 8);
        appender.append(1);
        add(7);
        late.completeExceptionally(ErrorCode.WRITE_TIMEOUT.exception("Unknown"));
        assertThatThrownBy(() -> appender.append(1)).hasMessage("Line 7: Unknown");
        assertThat(appender.isEmpty()).isTrue();
        assertThat(events).containsExactly("append 2");
    }

    @Test
    void aRowTooLargeForTheLogIsRejectedAlone() {
        answers.add(completedFuture(new LogPosition(0, 0)));
        answers.add(failedFuture(ErrorCode.INVALID.exception("Too large")));
        add(1);
        appender.add(2, row(2), 20 << 20);
        add(3);
        appender.append(1);
        appender.settle();
        assertThat(events)
                .containsExactly("append 1", "append 1", "rejected 2: Too large", "written 1", "append 1", "written 1");
    }

    private void add(int... keys) {
        for (int key : keys) {
            appender.add(key, row(key), 100);
        }
    }

    private static List<Mutation> row(int key) {
        RowKey row = RowKey.of(TABLE, new byte[][] {Values.ofInt(key)}, new byte[0][]);
        return List.of(
                new Mutation.RowWrite(0, row, Mutation.RowWrite.Kind.INSERT, Mutation.NO_TIMESTAMP, 0, List.of()));
    }

    @Override
    public void written(int rows) {
        events.add("written " + rows);
    }

    @Override
    public void rejected(long line, String cause) {
        events.add("rejected " + line + ": " + cause);
    }

    @Override
    public void note(String text) {}
}
