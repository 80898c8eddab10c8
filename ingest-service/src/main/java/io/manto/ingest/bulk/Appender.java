package io.manto.ingest.bulk;

import io.manto.core.bulk.LoadListener;
import io.manto.core.command.Command;
import io.manto.core.command.LogPosition;
import io.manto.core.command.Mutation;
import io.manto.core.command.Outcome;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.log.CommandLog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows into commands, and appends them a round at a time. The next round is gathered while the log works on
 * the last, and is appended only once that is durable, so memory is bounded and a failure ends the load where it is.
 */
final class Appender {
    private static final long ROUND_WEIGHT = 4 << 20;
    private static final long COMMAND_WEIGHT = 512 << 10;
    /** Each wait for room is as long as a request's. A load is more patient, since it is hard to begin again. */
    private static final int WAITS_FOR_ROOM = 30;

    private final ShardMap shards;
    private final CommandLog log;
    private final IntFunction<CompletableFuture<?>> room;
    private final BiFunction<Integer, LogPosition, CompletableFuture<Outcome>> outcomes;
    private final LoadListener listener;

    private final @Nullable Batch[] open;
    private final List<Batch> gathered = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();
    private long weight;
    private int rowsWithoutEffect;
    private boolean failed;

    /** @param room done when a shard can take more */
    Appender(
            ShardMap shards,
            CommandLog log,
            IntFunction<CompletableFuture<?>> room,
            BiFunction<Integer, LogPosition, CompletableFuture<Outcome>> outcomes,
            LoadListener listener) {
        this.shards = shards;
        this.log = log;
        this.room = room;
        this.outcomes = outcomes;
        this.listener = listener;
        open = new Batch[shards.count()];
    }

    /** The mutations are one row's, and so of one partition. */
    void add(long line, List<Mutation> mutations, long rowWeight) {
        weight += rowWeight;
        if (mutations.isEmpty()) {
            rowsWithoutEffect++;
            return;
        }
        int shard = shards.shardOf(mutations.get(0).token());
        Batch batch = open[shard];
        if (batch == null || !batch.add(mutations, rowWeight)) {
            batch = new Batch(shard, line);
            batch.add(mutations, rowWeight);
            open[shard] = batch;
            gathered.add(batch);
        }
    }

    /** A row that takes several commands. It fills the round, so that no later row comes between them. */
    void addInParts(long line, List<List<Mutation>> parts) {
        add(line, parts.get(0), ROUND_WEIGHT);
        gathered.get(gathered.size() - 1).laterParts = parts.subList(1, parts.size());
    }

    boolean isFull() {
        return weight >= ROUND_WEIGHT;
    }

    boolean isEmpty() {
        return weight == 0 || failed;
    }

    void append(long schemaVersion) {
        failed = true;
        settle();
        for (int shard = 0; shard < open.length; shard++) {
            if (open[shard] != null) {
                awaitRoom(shard);
                open[shard] = null;
            }
        }
        for (Batch batch : gathered) {
            CompletableFuture<?> done = write(batch.shard, schemaVersion, batch.mutations);
            for (List<Mutation> part : batch.laterParts) {
                done = done.thenCompose(
                        earlier -> write(batch.shard, schemaVersion, part).exceptionally(cause -> {
                            throw partlyWritten(MantoException.from(cause));
                        }));
            }
            sent.add(new Sent(batch.firstLine, batch.rows, done));
            if (done.isCompletedExceptionally()) {
                // Unless it is only a row too large, no later row may pass it.
                settle();
            }
        }
        if (rowsWithoutEffect > 0) {
            listener.written(rowsWithoutEffect);
        }
        gathered.clear();
        weight = 0;
        rowsWithoutEffect = 0;
        failed = false;
    }

    /** Waits for all that was appended, and reports it. */
    void settle() {
        List<Sent> round = List.copyOf(sent);
        sent.clear();
        int written = 0;
        MantoException stop = null;
        for (Sent command : round) {
            MantoException failure = failureOf(command.done());
            if (failure == null) {
                written += command.rows();
            } else if (failure.code() == ErrorCode.INVALID && command.rows() == 1) {
                listener.rejected(command.firstLine(), failure.getMessage());
            } else if (stop == null) {
                stop = failure.code().exception("Line %d: %s", command.firstLine(), failure.getMessage());
            }
        }
        if (written > 0) {
            listener.written(written);
        }
        if (stop != null) {
            failed = true;
            throw stop;
        }
    }

    private static MantoException partlyWritten(MantoException failure) {
        return failure.code().exception("Only part of the row is written. %s", failure.getMessage());
    }

    /** Fails with {@code INVALID} if the shard refuses it. */
    private CompletableFuture<?> write(int shard, long schemaVersion, List<Mutation> mutations) {
        Command.Write write = Command.Write.of(mutations);
        CompletableFuture<LogPosition> position = log.append(shard, schemaVersion, write);
        if (!write.hasOutcome()) {
            return position;
        }
        return position.thenCompose(place -> outcomes.apply(shard, place)).thenAccept(outcome -> {
            if (outcome instanceof Outcome.Refused refused) {
                throw ErrorCode.INVALID.exception("%s", refused.reason());
            }
        });
    }

    private void awaitRoom(int shard) {
        for (int waits = 1; ; waits++) {
            MantoException failure = failureOf(room.apply(shard));
            if (failure == null) {
                return;
            }
            if (failure.code() != ErrorCode.OVERLOADED || waits == WAITS_FOR_ROOM) {
                throw failure;
            }
        }
    }

    private static @Nullable MantoException failureOf(CompletableFuture<?> step) {
        try {
            step.join();
            return null;
        } catch (CompletionException e) {
            return MantoException.from(e);
        }
    }

    private record Sent(long firstLine, int rows, CompletableFuture<?> done) {}

    /** One command. Its mutations share a timestamp, so a second write of a key must go in the next to win. */
    private static final class Batch {
        final int shard;
        final long firstLine;
        final List<Mutation> mutations = new ArrayList<>();
        final Set<RowKey> keys = new HashSet<>();
        List<List<Mutation>> laterParts = List.of();
        int rows;
        long weight;

        Batch(int shard, long firstLine) {
            this.shard = shard;
            this.firstLine = firstLine;
        }

        /**
         * After false, the batch must be given no more. An empty one takes any row. A row that the shard may refuse goes
         * alone, since the whole command would be refused with it.
         */
        boolean add(List<Mutation> row, long rowWeight) {
            long taken = Command.Write.of(row).hasOutcome() ? COMMAND_WEIGHT : rowWeight;
            boolean fits = weight + taken <= COMMAND_WEIGHT;
            for (int i = 0; i < row.size(); i++) {
                fits &= keys.add(((Mutation.RowWrite) row.get(i)).key());
            }
            if (!fits && rows > 0) {
                return false;
            }
            mutations.addAll(row);
            weight += taken;
            rows++;
            return true;
        }
    }
}
