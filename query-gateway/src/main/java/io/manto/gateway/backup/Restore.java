package io.manto.gateway.backup;

import static java.util.Objects.requireNonNull;

import io.manto.core.command.BackupEntry;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.Futures;
import io.manto.core.schema.Schema;
import io.manto.gateway.ddl.SchemaWriter;
import io.manto.gateway.engine.Backend;
import io.manto.gateway.engine.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One restore. It loads the tables under other names, and then gives them their own in one change of the schema, so nobody
 * ever sees part of a backup. Each call must be done before the next, and none may follow a failure.
 */
public final class Restore {
    private final Backend backend;
    private final SchemaWriter schemaWriter;
    private final BackupFormat.Splitter splitter = new BackupFormat.Splitter();
    private @Nullable Staging staging;
    private @Nullable Loader loader;
    private long rows;
    private boolean hasEnded;

    /** The kept roles are those of the backup that were there already. They keep their own passwords and options. */
    public record Summary(int tables, long rows, List<String> keptRoles) {}

    Restore(Backend backend, SchemaWriter schemaWriter) {
        this.backend = backend;
        this.schemaWriter = schemaWriter;
    }

    /** Takes the next bytes. Done once all that they complete is in the shards' logs. */
    public CompletableFuture<?> add(byte[] bytes) {
        return Futures.done().thenComposeAsync(unused -> addFrames(splitter.add(bytes)), backend.scheduler());
    }

    /** Makes the restored keyspaces and roles appear. Their indexes and views are built from then on. */
    public CompletableFuture<Summary> finish() {
        Staging staged = staging;
        if (staged == null || !hasEnded || !splitter.isEmpty()) {
            return CompletableFuture.failedFuture(ErrorCode.INVALID.exception("The backup is cut short"));
        }
        List<String> keptRoles = staged.rolesAlreadyIn(backend.catalog().current());
        return change(staged::reveal).thenApply(done -> new Summary(staged.tables(), rows, keptRoles));
    }

    private CompletableFuture<@Nullable Void> addFrames(List<byte[]> frames) {
        if (loader == null && !frames.isEmpty()) {
            return begin(decode(() -> BackupFormat.readHeader(frames.get(0))))
                    .thenComposeAsync(begun -> addFrames(frames.subList(1, frames.size())), backend.scheduler());
        }
        List<BackupEntry> entries = new ArrayList<>();
        for (byte[] frame : frames) {
            if (hasEnded) {
                throw ErrorCode.INVALID.exception("The backup goes on after its end");
            }
            hasEnded = frame.length == 0;
            entries.addAll(hasEnded ? List.of() : decode(() -> BackupFormat.readEntries(frame)));
        }
        rows += Backup.countRows(entries);
        return entries.isEmpty() ? Futures.done() : requireNonNull(loader).load(entries);
    }

    private CompletableFuture<?> begin(Schema saved) {
        return change(current -> {
                    staging = new Staging(saved, current);
                    return staging.schema();
                })
                .thenRun(() -> loader = new Loader(backend, requireNonNull(staging)));
    }

    private CompletableFuture<?> change(UnaryOperator<Schema> edit) {
        return schemaWriter.change(current -> new SchemaWriter.Proposal(edit.apply(current), Result.DONE));
    }

    private static <T> T decode(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IndexOutOfBoundsException e) {
            throw ErrorCode.INVALID.exception("The backup is damaged: %s", e.getMessage());
        }
    }
}
