package io.manto.server.broker;

import static java.util.Map.entry;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;

/** What every broker that Manto starts has in common: it is its own controller, and shares a machine. */
final class BrokerBasics {
    static final Map<String, String> PROPERTIES = Map.ofEntries(
            entry("process.roles", "broker,controller"),
            entry("controller.listener.names", "CONTROLLER"),
            // Give trimmed segments back to the disk soon.
            entry("log.retention.check.interval.ms", "10000"),
            entry("log.segment.delete.delay.ms", "1000"),
            // Producers and Kafka Connect expect it. Manto's own clients never ask for it, and check topics' ids.
            entry("auto.create.topics.enable", "true"),
            entry("offsets.topic.num.partitions", "1"),
            entry("transaction.state.log.num.partitions", "1"),
            entry("group.initial.rebalance.delay.ms", "0"),
            // The controller gives up on a silent broker, and lets in one that has crashed, when its session runs out.
            entry("broker.session.timeout.ms", "3000"),
            entry("broker.heartbeat.interval.ms", "250"),
            entry("metadata.max.idle.interval.ms", "0"),
            entry("controller.quorum.append.linger.ms", "0"),
            // The database needs the memory and the cores more than an idle broker does.
            entry("log.cleaner.dedupe.buffer.size", Integer.toString(2 << 20)),
            entry("num.network.threads", "2"),
            entry("num.io.threads", "4"),
            entry("background.threads", "2"),
            entry("socket.send.buffer.bytes", "-1"),
            entry("socket.receive.buffer.bytes", "-1"));

    private BrokerBasics() {}

    static void format(Path directory, int nodeId, Uuid clusterId) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(nodeId)
                .setClusterId(clusterId.toString())
                .addDirectory(directory.toString())
                .setMetadataLogDirectory(directory.toString())
                .setControllerListenerName("CONTROLLER")
                .run();
    }
}
