package io.manto.server.config;

import io.manto.core.runtime.Loopback;
import io.manto.log.kafka.KafkaSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an external Kafka, for the commands that use one. */
public final class KafkaOptions {
    private static final List<String> CLIENT_CERTIFICATES = List.of(
            SslConfigs.SSL_KEYSTORE_LOCATION_CONFIG,
            SslConfigs.SSL_KEYSTORE_KEY_CONFIG,
            SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG);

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

    /** Whether the brokers are on this machine, or are reached over TLS with a login or a client certificate. */
    boolean isProtected() {
        String protocol = clientOptions
                .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "")
                .strip();
        return servers == null
                || OptionValues.COMMAS.splitToStream(servers).allMatch(Loopback::isNamedBy)
                || protocol.equalsIgnoreCase(SecurityProtocol.SASL_SSL.name())
                || (protocol.equalsIgnoreCase(SecurityProtocol.SSL.name())
                        && CLIENT_CERTIFICATES.stream()
                                .anyMatch(name ->
                                        !clientOptions.getOrDefault(name, "").isBlank()));
    }

    Map<String, String> clientOptions() {
        return Map.copyOf(clientOptions);
    }
}
