package io.manto.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ServeOptionsTest {
    @Test
    void theDefaultsAreSafe() {
        Settings settings = ServeOptions.parse();
        assertThat(settings.network().listen().isLoopbackAddress()).isTrue();
        assertThat(settings.kafka().fsync()).isTrue();
        assertThat(settings.kafka().embedded()).isTrue();
        assertThat(settings.roles()).containsExactlyInAnyOrder(Role.values());
    }

    @Test
    void reportsEveryProblemAtOnce() {
        assertThatThrownBy(() -> ServeOptions.parse(
                        "--cql-port=65536",
                        "--shards=0",
                        "--fsync=maybe",
                        "--roles=boss",
                        "--kafka=nowhere",
                        "--data-dir= "))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll("--cql-port", "--shards", "--fsync", "--roles", "--kafka", "--data-dir");
    }

    @Test
    void refusesOnePortForTwoPurposes() {
        assertThatThrownBy(() -> ServeOptions.parse("--cql-port=8080")).hasMessageContaining("must all differ");
    }

    @Test
    void refusesToListenBeyondLoopbackUnprotected() {
        assertThatThrownBy(() -> ServeOptions.parse("--listen=0.0.0.0")).hasMessageContaining("TLS");
    }

    @Test
    void keepsKafkaOptionsWholeAndUnprinted() {
        String login = "PlainLoginModule required username=\"a\" password=\"hush\";";
        Settings settings = ServeOptions.parse(
                "--kafka-option", "sasl.mechanism=PLAIN;sasl.jaas.config=" + login + ";client.rack=r1");
        assertThat(settings.kafka().clientOptions())
                .isEqualTo(Map.of("sasl.mechanism", "PLAIN", "sasl.jaas.config", login, "client.rack", "r1"));
        assertThat(settings.toString()).doesNotContain("hush");
    }
}
