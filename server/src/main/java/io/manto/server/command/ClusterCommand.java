package io.manto.server.command;

import static java.util.stream.Collectors.joining;

import io.manto.server.local.Child;
import io.manto.server.local.Launcher;
import io.manto.server.local.Layout;
import io.manto.server.local.Links;
import io.manto.server.local.LocalCluster;
import io.manto.server.local.LocalOptions;
import io.manto.server.local.Member;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code manto cluster}. */
@Command(
        name = "cluster",
        description =
                "Run a cluster on this machine until Ctrl-C: three Kafka brokers, and a process for each service.",
        footer = "%nThe further gateways and brokers take the ports that follow. A port of 0 takes any free ones.%n"
                + "A process that dies is started again after 10 s.")
final class ClusterCommand implements Callable<Integer> {
    private static final Duration RESTART_DELAY = Duration.ofSeconds(10);

    @Mixin
    private LocalOptions options = new LocalOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Layout layout = new Layout(options.check(), Links.DIRECT);
        try (LocalCluster cluster = new LocalCluster(layout, Launcher.ofThisProcess())) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, "manto-stop"));
            System.out.printf("Starting %d processes.%n", cluster.children().size());
            cluster.start();
            System.out.print(greeting(layout, cluster));
            while (true) {
                Child exited = cluster.awaitExit();
                Thread.sleep(RESTART_DELAY.toMillis());
                exited.start();
                System.out.printf("%s had exited, and is now process %d.%n", exited.name(), exited.pid());
            }
        }
    }

    private static String greeting(Layout layout, LocalCluster cluster) {
        return """
                The cluster is ready, in %.1f s.
                  CQL drivers  %s (datacenter1)
                  gRPC, REST   %s
                  Access       %s
                  Kafka        %s
                  Data, logs   %s
                  Processes    %s
                Try: manto status %s
                """.formatted(
                ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0,
                layout.gateways().stream().map(Member::cqlAddress).collect(joining(" ")),
                layout.gateways().stream().map(layout::url).collect(joining(" ")),
                layout.plan().secrets().isPresent() ? "roles, with their passwords" : "any program on this machine",
                layout.kafka(),
                layout.plan().directory(),
                cluster.children().stream()
                        .map(child -> child.name() + "=" + child.pid())
                        .collect(joining(" ")),
                String.join(" ", layout.clientArguments(layout.gateways().get(0))));
    }
}
