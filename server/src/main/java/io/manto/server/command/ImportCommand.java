package io.manto.server.command;

import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.transfer.ReadingOptions;
import io.manto.server.transfer.Transfer;
import io.manto.server.transfer.Upload;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code manto import}. */
@Command(name = "import", description = "Load a CSV or JSON file into a table. Exits with 1 if any row is rejected.")
final class ImportCommand implements Callable<Integer> {
    @Mixin
    private Transfer transfer = new Transfer();

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private ClientOptions server = new ClientOptions();

    @Override
    public Integer call() throws InterruptedException {
        try (Client client = server.connect()) {
            return new Upload(transfer, reading).run(client) ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
