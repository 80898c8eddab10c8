package io.manto.gateway.backup;

import io.manto.core.command.BackupEntry;
import io.manto.core.command.Command;
import io.manto.core.command.DerivedWrite;
import io.manto.core.command.Mutation;
import io.manto.core.command.Parcel;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.core.key.RowKey;
import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.delivery.Origin;
import io.manto.delivery.Packer;
import io.manto.delivery.Shipment;
import io.manto.delivery.Writes;
import io.manto.gateway.engine.Backend;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Delivers a backup's entries to the shards that own them now. They go as a stream, so it is safe to send them again. */
final class Loader {
    private static final int COMMAND_BYTES = 1 << 20;
    private static final int MAX_ATTEMPTS = 10;
    private static final long RETRY_MILLIS = 1000;
    private static final Set<ErrorCode> PASSING =
            EnumSet.of(ErrorCode.WRITE_TIMEOUT, ErrorCode.OVERLOADED, ErrorCode.UNAVAILABLE);

    private final Backend backend;
    private final ShardMap shards;
    private final Staging staging;
    private long sequence;

    Loader(Backend backend, Staging staging) {
        this.backend = backend;
        this.shards = backend.shards();
        this.staging = staging;
    }

    /** Done once the entries are in the shards' logs. One call at a time. */
    CompletableFuture<@Nullable Void> load(List<BackupEntry> entries) {
        staging.checkIntact(backend.catalog().current());
        Origin.Item<List<BackupEntry>> item = new Origin.Item<>(++sequence, staging.schema(), entries);
        Map<Integer, Queue<Shipment>> byShard = new TreeMap<>();
        for (Shipment shipment : Packer.pack(List.of(item), this::route)) {
            byShard.computeIfAbsent(shipment.shard(), shard -> new ArrayDeque<>())
                    .add(shipment);
        }
        List<CompletableFuture<?>> lanes = new ArrayList<>();
        byShard.forEach((shard, waiting) ->
                lanes.add(Futures.repeat(() -> send(shard, take(waiting), 1).thenApply(sent -> !waiting.isEmpty()))));
        return Futures.allDone(lanes);
    }

    private void route(Schema schema, List<BackupEntry> entries, Writes writes) {
        for (BackupEntry entry : entries) {
            if (entry instanceof BackupEntry.TableRow row) {
                long token = row.row().key().token();
                send(writes, token, token, new BackupEntry.TableRow(staging.id(row.tableId()), row.row()));
            } else if (entry instanceof BackupEntry.RangeDeletion old) {
                long token = RowKey.token(old.range().start());
                int id = staging.id(old.tableId());
                send(writes, token, token, new BackupEntry.RangeDeletion(id, old.range(), old.timestamp(), old.made()));
            } else if (entry instanceof BackupEntry.BatchPart part) {
                Mutation.byShard(renumber(part.mutations()), shards)
                        .forEach((shard, mutations) -> writes.send(shard, new DerivedWrite.Mutations(mutations)));
            } else if (entry instanceof BackupEntry.SourceBookmark old) {
                int id = staging.id(old.sourceId());
                send(writes, Long.MIN_VALUE, Long.MIN_VALUE, new BackupEntry.SourceBookmark(id, old.bookmark()));
            } else if (entry instanceof BackupEntry.SourceMark old) {
                int id = staging.id(old.sourceId());
                long first = old.firstToken();
                long last = old.lastToken();
                send(writes, first, last, new BackupEntry.SourceMark(id, old.stream(), first, last, old.sequence()));
            } else {
                send(writes, Long.MIN_VALUE, Long.MAX_VALUE, entry);
            }
        }
    }

    /** To every shard that has any of the tokens. */
    private void send(Writes writes, long firstToken, long lastToken, BackupEntry entry) {
        for (int shard = shards.shardOf(firstToken), last = shards.shardOf(lastToken); shard <= last; shard++) {
            writes.send(shard, new DerivedWrite.Restored(entry));
        }
    }

    /** A batch may have outlived one of its tables. */
    private List<Mutation> renumber(List<Mutation> mutations) {
        return mutations.stream()
                .filter(mutation -> staging.findId(mutation.tableId()) != null)
                .map(mutation -> mutation.inTable(staging.id(mutation.tableId())))
                .toList();
    }

    private Command take(Queue<Shipment> waiting) {
        List<Parcel> parcels = new ArrayList<>();
        for (int bytes = 0; bytes < COMMAND_BYTES && !waiting.isEmpty(); ) {
            Shipment next = waiting.remove();
            parcels.add(next.parcel());
            bytes += next.bytes();
        }
        return new Command.Deliver("restore/" + staging.id(), parcels);
    }

    private CompletableFuture<Boolean> send(int shard, Command command, int attempt) {
        return backend.services()
                .storage()
                .awaitCapacity(shard)
                .thenCompose(
                        room -> backend.log().append(shard, staging.schema().version(), command))
                .thenApply(position -> true)
                .exceptionallyCompose(failure -> {
                    MantoException cause = MantoException.from(failure);
                    if (attempt == MAX_ATTEMPTS || !PASSING.contains(cause.code())) {
                        throw cause;
                    }
                    CompletableFuture<Boolean> later = new CompletableFuture<>();
                    backend.scheduler().schedule(RETRY_MILLIS, () -> later.complete(true));
                    return later.thenCompose(due -> send(shard, command, attempt + 1));
                });
    }
}
