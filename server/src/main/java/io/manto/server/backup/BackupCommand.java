package io.manto.server.backup;

import io.grpc.StatusRuntimeException;
import io.manto.api.v1.BackupPiece;
import io.manto.api.v1.BackupRequest;
import io.manto.api.v1.BackupsGrpc;
import io.manto.core.error.ErrorCode;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.transfer.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Copy all data, schema and roles of a running instance to a directory.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
public final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "DIR", description = "A new or empty directory.")
    private Path path;

    @Mixin
    private ClientOptions server = new ClientOptions();

    @Spec
    private CommandSpec command;

    private long rows;

    @Override
    public void run() {
        BackupDirectory directory = new BackupDirectory(path);
        try (Client client = server.connect()) {
            directory.write(data -> download(client, data));
            command.commandLine()
                    .getOut()
                    .printf(Locale.ROOT, "Backed up %,d rows to %s (%,d bytes).%n", rows, path, directory.bytes());
        } catch (IOException e) {
            throw ErrorCode.UNAVAILABLE.exception("Cannot write a backup to %s: %s", path, e);
        }
    }

    private void download(Client client, OutputStream data) throws IOException {
        try (Progress progress = new Progress(command.commandLine().getErr(), "Backing up", true, false)) {
            Iterator<BackupPiece> pieces =
                    BackupsGrpc.newBlockingStub(client.channel()).backup(BackupRequest.getDefaultInstance());
            while (pieces.hasNext()) {
                BackupPiece piece = pieces.next();
                piece.getData().writeTo(data);
                rows = piece.getRows();
                progress.show(0, Progress.rows(rows));
            }
        } catch (StatusRuntimeException e) {
            throw client.explain(e);
        }
    }
}
