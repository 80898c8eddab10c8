package io.manto.server.command;

import io.manto.cluster.membership.Membership;
import io.manto.cluster.placement.Retirement;
import io.manto.core.error.MantoException;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.log.kafka.KafkaLogs;
import io.manto.server.config.ConfiguredDefaults;
import io.manto.server.config.KafkaOptions;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code manto retire}. It speaks to Kafka alone, so whoever may run a node may retire one. */
@Command(
        name = "retire",
        description = "Move a storage node's shards to the others, so that it can be stopped for good.",
        footer = "%nThe move goes on if this command is interrupted.",
        defaultValueProvider = ConfiguredDefaults.class)
final class RetireCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NODE", description = "Its name or id, as in system_views.nodes")
    private String node = "";

    @Option(names = "--cancel", description = "Let the node have shards again")
    private boolean cancel;

    @Mixin
    private KafkaOptions kafka = new KafkaOptions();

    @Override
    public Integer call() {
        try (ThreadSchedulers schedulers = new ThreadSchedulers();
                KafkaLogs logs = KafkaLogs.openExisting(kafka.required());
                Membership membership = Membership.follow(
                        logs.openMembership(),
                        logs.shardMap().count(),
                        schedulers.create("membership"),
                        System::nanoTime)) {
            Retirement retirement = Retirement.of(node, membership);
            if (cancel) {
                retirement.cancel();
                System.out.println(node + " may have shards again.");
            } else {
                retirement.run(left -> System.out.println("Shards still on " + node + ": " + left));
                System.out.println(node + " is retired. Stop it, and delete its data directory.");
            }
            return 0;
        } catch (CompletionException e) {
            throw MantoException.from(e);
        }
    }
}
