package io.manto.server;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.kafka.KafkaContainer;

/** Manto on Apache Kafka's own image. It needs Docker: {@code mvn verify -Ptestcontainers}. */
@Tag("docker")
class ContainerKafkaIT {
    @Test
    void keepsItsLogOnAnExternalBroker(@TempDir Path directory) {
        try (KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.2")) {
            kafka.start();
            ExternalKafkaIT.writeCrashAndRead(directory, kafka.getBootstrapServers());
        }
    }
}
