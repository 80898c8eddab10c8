package io.manto.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.cluster.membership.Role;
import io.manto.server.testing.TestCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServeOptionsTest {
    private static final String OPEN_KAFKA = "--kafka beyond loopback needs TLS and a login";

    @Test
    void theDefaultsAreSafe() {
        Settings settings = ServeOptions.parse();
        assertThat(settings.network().listen().isLoopbackAddress()).isTrue();
        assertThat(settings.kafka().fsync()).isTrue();
        assertThat(settings.kafka().embedded()).isTrue();
        assertThat(settings.roles()).containsExactlyInAnyOrder(Role.values());
    }

    @Test
    void aClusterMemberNeedsKafkaAndBeyondLoopbackMutualTlsAndAnAddress() {
        assertThatThrownBy(() -> ServeOptions.parse("--roles=storage")).hasMessageContaining("--kafka");
        assertThatThrownBy(() -> ServeOptions.parse("--roles=storage", "--kafka=127.0.0.1:1", "--listen=0.0.0.0"))
                .hasMessageContainingAll("mutual TLS", "needs --advertise")
                .hasMessageNotContaining("--admin-password-file");
        assertThatThrownBy(() -> ServeOptions.parse(
                        "--kafka=127.0.0.1:1",
                        "--advertise=0.0.0.0",
                        "--replicas=0",
                        "--node-name=a b",
                        "--cluster-port=8080",
                        "--cluster-ca=ca.crt"))
                .hasMessageContainingAll("--advertise", "--replicas", "--node-name", "--cluster-port", "--cluster-ca");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "client.rack=a",
                "security.protocol=PLAINTEXT",
                "security.protocol=SASL_PLAINTEXT",
                "security.protocol=SSL",
                "security.protocol=SSL;ssl.keystore.location=",
                "ssl.keystore.location=client.pem"
            })
    void refusesARemoteKafkaThatLacksTlsOrALogin(String options) {
        assertThatThrownBy(
                        () -> ServeOptions.parse("--kafka=localhost:1,broker.invalid:1", "--kafka-option=" + options))
                .hasMessageContaining(OPEN_KAFKA);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--kafka=localhost:1,127.0.0.2:1,[::1]:1",
                "--kafka=broker.invalid:1 --kafka-option=security.protocol=SASL_SSL",
                "--kafka=broker.invalid:1 --kafka-option=security.protocol=ssl;ssl.keystore.location=client.pem",
                "--kafka=broker.invalid:1 --insecure-kafka=true"
            })
    void acceptsAKafkaThatIsLocalProtectedOrExcused(String arguments) {
        assertThat(ServeOptions.parse(arguments.split(" ")).kafka().embedded()).isFalse();
    }

    @Test
    void nothingExcusesAnOpenKafkaBeyondLoopback() {
        assertThatThrownBy(() ->
                        ServeOptions.parse("--kafka=broker.invalid:1", "--insecure-kafka=true", "--listen=0.0.0.0"))
                .hasMessageContaining(OPEN_KAFKA);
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
    void refusesAWriteBufferThatNoStoreWouldTake() {
        assertThat(ServeOptions.parse("--write-buffer-kb=524288").writeBufferKilobytes())
                .hasValue(524_288);
        assertThatThrownBy(() -> ServeOptions.parse("--write-buffer-kb=524289"))
                .hasMessageContaining("--write-buffer-kb");
    }

    @Test
    void refusesOnePortForTwoPurposes() {
        assertThatThrownBy(() -> ServeOptions.parse("--cql-port=8080")).hasMessageContaining("must all differ");
    }

    @Test
    void refusesToListenBeyondLoopbackUnprotected() {
        assertThatThrownBy(() -> ServeOptions.parse("--listen=0.0.0.0")).hasMessageContaining("TLS");
        assertThatThrownBy(() -> ServeOptions.parse("--listen=0.0.0.0", "--auth=true"))
                .hasMessageContaining("TLS");
    }

    @Test
    void listensBeyondLoopbackOnlyWithBothTlsAndLogins(@TempDir Path directory) throws Exception {
        TestCertificate certificate = TestCertificate.create(directory);
        String chain = "--tls-cert=" + certificate.chain();
        String key = "--tls-key=" + certificate.key();
        assertThatThrownBy(() -> ServeOptions.parse("--listen=0.0.0.0", chain, key))
                .hasMessageContaining("authentication");
        assertThatThrownBy(() ->
                        ServeOptions.parse("--listen=0.0.0.0", chain, key, "--admin-password=s3cret", "--auth=false"))
                .hasMessageContaining("authentication");
        Path otherKey = TestCertificate.create(Files.createDirectory(directory.resolve("other")))
                .key();
        assertThatThrownBy(() -> ServeOptions.parse(chain, "--tls-key=" + otherKey))
                .hasMessageContaining("not the key");
        assertThatThrownBy(() -> ServeOptions.parse(chain)).hasMessageContaining("together");
        assertThatThrownBy(() -> ServeOptions.parse(chain, "--tls-key=" + certificate.chain()))
                .hasMessageContaining("an unencrypted PEM key");
        assertThat(ServeOptions.parse("--listen=0.0.0.0", chain, key, "--admin-password=s3cret")
                        .toString())
                .doesNotContain("s3cret");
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
