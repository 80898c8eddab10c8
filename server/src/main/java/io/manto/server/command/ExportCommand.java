package io.manto.server.command;

import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.transfer.Download;
import io.manto.server.transfer.Transfer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code manto export}. */
@Command(name = "export", description = "Save a table or view as a CSV or JSON file.")
final class ExportCommand implements Runnable {
    @Mixin
    private Transfer transfer = new Transfer();

    @Mixin
    private ClientOptions server = new ClientOptions();

    @Override
    public void run() {
        try (Client client = server.connect()) {
            new Download(transfer).run(client);
        }
    }
}
