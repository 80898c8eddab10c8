package io.manto.server.command;

import io.manto.server.broker.ReplicatedBroker;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code manto broker}, which {@code manto cluster} runs three times. */
@Command(name = "broker", hidden = true, description = "Run one Kafka broker of a local cluster.")
final class BrokerCommand implements Callable<Integer> {
    @Option(names = "--data-dir", paramLabel = "DIR", required = true)
    private Path directory = Path.of("");

    @Parameters(paramLabel = "NAME=VALUE", description = "Kafka's properties")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Override
    public Integer call() throws InterruptedException {
        ReplicatedBroker.start(directory, properties);
        System.out.println("The broker is ready.");
        new CountDownLatch(1).await();
        return ExitCode.OK;
    }
}
