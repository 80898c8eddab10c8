package io.manto.server.command;

import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.status.ClusterStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code manto status}. */
@Command(
        name = "status",
        description = "Show the members, replicas, indexes, views and sources.",
        footer = "%nExits with 1 if anything is down or has failed.")
final class StatusCommand implements Callable<Integer> {
    @Mixin
    private ClientOptions server = new ClientOptions();

    @Override
    public Integer call() {
        try (Client client = server.connect()) {
            ClusterStatus status = ClusterStatus.read(client);
            System.out.print(status.render());
            return status.troubles().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }
}
