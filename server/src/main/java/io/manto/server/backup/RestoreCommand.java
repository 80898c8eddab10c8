package io.manto.server.backup;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import io.manto.api.v1.BackupPiece;
import io.manto.api.v1.BackupsGrpc;
import io.manto.api.v1.RestoreResponse;
import io.manto.core.error.ErrorCode;
import io.manto.core.error.MantoException;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.transfer.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Load a backup into a running instance that has no keyspaces.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class RestoreCommand implements Callable<Integer> {
    private static final int PIECE_BYTES = 1 << 20;
    private static final Duration POLL = Duration.ofMillis(200);

    @Parameters(paramLabel = "DIR", description = "A directory that 'manto backup' has written.")
    private Path path;

    @Mixin
    private ClientOptions server = new ClientOptions();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws InterruptedException {
        PrintWriter out = command.commandLine().getOut();
        try (InputStream data = new BackupDirectory(path).open();
                Client client = server.connect()) {
            RestoreResponse restored = upload(client, data);
            out.printf(
                    Locale.ROOT,
                    "Restored %s in %,d %s.%n",
                    Progress.rows(restored.getRows()),
                    restored.getTables(),
                    restored.getTables() == 1 ? "table" : "tables");
            restored.getKeptRolesList()
                    .forEach(role -> out.printf("The role %s was there already, and keeps its password.%n", role));
            awaitBuilds(client, out);
            return ExitCode.OK;
        } catch (IOException e) {
            throw ErrorCode.UNAVAILABLE.exception("Cannot read the backup in %s: %s", path, e);
        }
    }

    private RestoreResponse upload(Client client, InputStream data) throws IOException, InterruptedException {
        BlockingClientCall<BackupPiece, RestoreResponse> call =
                BackupsGrpc.newBlockingV2Stub(client.channel()).restore();
        try (Progress progress = progress("Restoring", false)) {
            long sent = 0;
            byte[] piece = data.readNBytes(PIECE_BYTES);
            while (piece.length > 0
                    && call.write(BackupPiece.newBuilder()
                            .setData(ByteString.copyFrom(piece))
                            .build())) {
                sent += piece.length;
                progress.show(0, (sent >> 20) + " MiB");
                piece = data.readNBytes(PIECE_BYTES);
            }
            call.halfClose();
            return call.read();
        } catch (StatusException e) {
            MantoException cause = client.explain(e.getStatus().asRuntimeException(e.getTrailers()));
            throw switch (cause.code()) {
                case INVALID, UNAUTHENTICATED, UNAUTHORIZED -> cause;
                default ->
                    cause.code().exception("%s%nRun the restore again: it will start afresh", cause.getMessage());
            };
        }
    }

    private void awaitBuilds(Client client, PrintWriter out) {
        LongSummaryStatistics building = percents(client, "building");
        long builds = building.getCount();
        if (builds == 0) {
            return;
        }
        out.println("Building indexes and views. They go on if you stop waiting.");
        try (Progress progress = progress("Building", true)) {
            for (; building.getCount() > 0; building = percents(client, "building")) {
                long done = builds - building.getCount();
                progress.show((done + building.getSum() / 100.0) / builds, done + " of " + builds + " built");
                Uninterruptibles.sleepUninterruptibly(POLL);
            }
        }
        out.println(
                percents(client, "failed").getCount() > 0
                        ? "Some have failed: see system_views.indexes and views."
                        : "All are built.");
    }

    /** How far the indexes and views in this state are built. */
    private static LongSummaryStatistics percents(Client client, String state) {
        String query = "SELECT build_percent FROM system_views.%s WHERE state = '%s' ALLOW FILTERING";
        return Stream.of("indexes", "views")
                .flatMap(table -> client.execute(query.formatted(table, state)).getRowsList().stream())
                .mapToLong(row -> row.getValues(0).getInteger())
                .summaryStatistics();
    }

    private Progress progress(String task, boolean measurable) {
        return new Progress(command.commandLine().getErr(), task, true, measurable);
    }
}
