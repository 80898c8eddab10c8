package io.manto.server.config;

import io.manto.log.kafka.KafkaSettings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an external Kafka, for the commands that use one. */
public final class KafkaOptions {
    @Option(
            names = "--kafka",
            paramLabel = "HOST:PORT,...",
            description = "The brokers that keep a cluster's log. Without any, serve embeds one")
    private @Nullable String servers;

    @Option(
            names = "--kafka-option",
            paramLabel = "NAME=VALUE",
            splitSynopsisLabel = ";",
            split = ";(?=[a-z][a-z0-9.]*=)",
            description = "A property for the Kafka clients, such as those for TLS and SASL")
    private Map<String, String> clientOptions = new LinkedHashMap<>();

    /** For a command that cannot do without them, and writes to no shard. */
    public KafkaSettings required() {
        OptionValues values = new OptionValues();
        Optional<String> checked = servers(values);
        values.require(checked.isPresent(), "Name the cluster's brokers with --kafka");
        values.throwIfAnyWrong();
        return new KafkaSettings(checked.orElseThrow(), clientOptions(), Optional.empty(), false);
    }

    Optional<String> servers(OptionValues values) {
        return Optional.ofNullable(servers).map(text -> values.servers("--kafka", text));
    }

    Map<String, String> clientOptions() {
        return Map.copyOf(clientOptions);
    }
}
