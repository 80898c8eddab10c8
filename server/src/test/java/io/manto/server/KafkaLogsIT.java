package io.manto.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.Limits;
import io.manto.log.LogRecord;
import io.manto.log.RecordLog;
import io.manto.log.kafka.KafkaLogs;
import io.manto.log.kafka.KafkaSettings;
import io.manto.server.broker.EmbeddedBroker;
import io.manto.server.config.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commit log's contract on a real broker. It is here because this module has one. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KafkaLogsIT {
    private EmbeddedBroker broker;

    @BeforeEach
    void startBroker(@TempDir Path directory) {
        broker = EmbeddedBroker.start(directory, Ports.free(), true);
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void recordsFromMemoryAreThoseInKafka() {
        List<LogRecord> fromMemory;
        UUID id;
        try (KafkaLogs logs = open(true, Optional.empty())) {
            RecordLog log = logs.shard(1);
            for (int i = 0; i < 5; i++) {
                assertThat(log.append(new byte[] {(byte) i}).join()).isEqualTo(i);
                assertThat(log.acknowledgedEnd()).isEqualTo(i + 1);
            }
            fromMemory = read(log, 0, 5);
            id = logs.id();
        }
        try (KafkaLogs logs = open(true, Optional.of(id))) {
            assertThat(logs.shard(1).acknowledgedEnd()).isEqualTo(5);
            assertThat(read(logs.shard(1), 0, 5)).usingRecursiveComparison().isEqualTo(fromMemory);
        }
    }

    @Test
    void aReaderThatFallsBehindTheTailMissesNothing() {
        try (KafkaLogs logs = open(true, Optional.empty())) {
            RecordLog log = logs.shard(0);
            for (int i = 0; i < 4; i++) {
                log.append(new byte[Limits.COMMAND_BYTES - i]).join();
            }
            assertThat(read(log, 0, 4))
                    .extracting(record -> Limits.COMMAND_BYTES - record.payload().length)
                    .containsExactly(0, 1, 2, 3);
        }
    }

    @Test
    void writersShareAnExternalLogAndTrimIt() {
        try (KafkaLogs first = open(false, Optional.empty());
                KafkaLogs second = open(false, Optional.of(first.id()))) {
            RecordLog log = first.shard(0);
            log.append(new byte[] {1}).join();
            second.shard(0).append(new byte[] {2}).join();
            assertThat(log.acknowledgedEnd()).isEqualTo(RecordLog.UNKNOWN);

            log.trim(-1).join();
            assertThat(log.bounds().join()).isEqualTo(new RecordLog.Bounds(0, 2));
            log.trim(1).join();
            assertThat(read(log, 1, 1).get(0).payload()).containsExactly(2);
            assertThatThrownBy(() -> read(log, 0, 1)).hasMessageContaining("Offset 0 is not in the log");
            assertThatThrownBy(() -> read(log, 3, 1)).hasMessageContaining("Offset 3 is not in the log");
        }
    }

    @Test
    void makesNoTopicWhenItExpectsAKnownLog() throws Exception {
        assertThatThrownBy(() -> open(false, Optional.of(UUID.randomUUID()))).hasMessageContaining("it lacks");
        try (Admin admin = Admin.create(settings(false).clientProperties("test"))) {
            assertThat(admin.listTopics().names().get()).isEmpty();
        }
    }

    @Test
    void namesEveryUnsafeTopicSetting() throws Exception {
        try (Admin admin = Admin.create(settings(false).clientProperties("test"))) {
            NewTopic topic = new NewTopic("manto.commands", 2, (short) 1).configs(Map.of("cleanup.policy", "compact"));
            admin.createTopics(List.of(topic)).all().get();
        }
        assertThatThrownBy(() -> open(false, Optional.empty()))
                .hasMessageContainingAll("cleanup.policy=compact", "retention.ms=604800000", "Set it to -1");
    }

    private KafkaLogs open(boolean embedded, Optional<UUID> knownId) {
        return KafkaLogs.open(settings(embedded), OptionalInt.of(2), knownId);
    }

    private KafkaSettings settings(boolean embedded) {
        return new KafkaSettings(
                broker.address(), Map.of(), embedded ? Optional.of(broker.newAppender()) : Optional.empty(), true);
    }

    private static List<LogRecord> read(RecordLog log, long offset, int count) {
        List<LogRecord> records = new ArrayList<>();
        try (RecordLog.Reader reader = log.read(offset)) {
            while (records.size() < count) {
                records.addAll(reader.next().join());
            }
        }
        return records;
    }
}
