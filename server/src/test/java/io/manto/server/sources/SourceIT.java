package io.manto.server.sources;

import static io.manto.server.sources.SourceStatus.healthy;
import static io.manto.server.sources.Topics.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import com.google.protobuf.ByteString;
import io.manto.server.client.Client;
import io.manto.server.testing.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** Topics feed tables. */
class SourceIT extends SourceFixture {
    @Test
    void makesItsTopicsAndMergesValuesIntoRows() throws Exception {
        feed("(id int PRIMARY KEY, v text, \"userName\" text, tags set<text>)");
        // A broker lists a topic a moment after its controller has made it.
        Await.until(() -> Futures.getUnchecked(kafka.admin().listTopics().names())
                .containsAll(List.of(topic, topic + ".rejected")));
        assertThat(session.execute("DESCRIBE SOURCE s").one().getString("create_statement"))
                .isEqualTo("CREATE SOURCE %1$s.s FROM TOPIC '%1$s' INTO %1$s.t WITH format = 'json';", topic);

        send(
                record(null, "{'id': 1, 'v': 'a', 'userName': 'ada', 'tags': ['x']}"),
                record(null, "{'id': 1, 'v': null, 'tags': ['y']}"),
                record(null, "{'id': 2}"),
                record(null, "{'id': 3}"),
                record("2", null),
                record("{'id': 3}", null));

        assertThat(caughtUp()).isEqualTo(healthy(6, 0));
        assertThat(rows()).containsExactly("{'id': 1, 'tags': ['y'], '\\'userName\\'': 'ada', 'v': null}");
    }

    @Test
    void keepsTheOrderOfAKeyWithinOneMillisecond() {
        kafka.create(topic, 3, Map.of());
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        long now = System.currentTimeMillis();
        for (int step = 200; step >= 0; step--) {
            for (int id = 0; id < 10; id++) {
                String value = step % 7 == 1 ? null : "{\"id\": %d, \"v\": [%d]}".formatted(id, step);
                records.add(new ProducerRecord<>(topic, null, now, Integer.toString(id), value));
            }
        }
        kafka.send(Map.of(), records);
        feed("(id int PRIMARY KEY, v list<int>)");

        assertThat(caughtUp()).isEqualTo(healthy(records.size(), 0));
        assertThat(rows()).hasSize(10).allMatch(row -> row.endsWith("'v': [0]}"));
    }

    @Test
    void rejectsBadRecordsUnchangedAndGoesOn() {
        feed(PLAIN);
        var traced = record("k", "{'id': 'one'}");
        traced.headers().add("trace", new byte[] {'7'});
        var deep = record(null, "{'id': 1, 'v': " + "[".repeat(100_000));
        send(traced, record(null, "{'id': 1}"), deep, record(null, null), record(null, "{'id': 2}"));

        assertThat(caughtUp()).isEqualTo(healthy(2, 3));
        var rejects = kafka.rejects(topic);
        assertThat(rejects).extracting(reject -> reject.key()).containsExactly("k", null, null);
        assertThat(rejects).extracting(reject -> reject.value()).containsExactly(traced.value(), deep.value(), null);
        assertThat(rejects).extracting(reject -> header(reject, "manto.offset")).containsExactly("0", "2", "3");
        assertThat(header(rejects.get(0), "trace")).isEqualTo("7");
        assertThat(header(rejects.get(0), "manto.source")).isEqualTo(topic + ".s");
        assertThat(header(rejects.get(0), "manto.error")).contains("for id", "'one'");
        assertThat(header(rejects.get(1), "manto.error")).contains("nesting depth");
    }

    @Test
    void takesLargeRecordsAndRejectsThoseOverTheLimit() {
        kafka.create(topic, 1, Map.of());
        feed(PLAIN);
        var large = record(null, "{'id': 1, 'v': '" + "x".repeat(3 << 20) + "'}");
        var tooLarge = record(null, "{'id': 2, 'v': '" + "x".repeat(17 << 20) + "'}");
        kafka.send(Map.of("compression.type", "zstd", "max.request.size", 30 << 20), List.of(large, tooLarge));

        assertThat(caughtUp()).isEqualTo(healthy(1, 1));
        assertThat(session.execute("SELECT v FROM t").one().getString(0).length())
                .isEqualTo(3 << 20);
        var reject = kafka.rejects(topic).get(0);
        assertThat(reject.value().equals(tooLarge.value())).isTrue();
        assertThat(header(reject, "manto.error")).contains("over the limit");
    }

    /** They share one batch, and the padded ones take more than one poll. */
    @Test
    void passesOverRecordsThatInflateTooFar() {
        feed(PLAIN);
        var crowded = row(-2);
        IntStream.range(0, 2000).forEach(i -> crowded.headers().add("h", null));
        var records = new ArrayList<>(List.of(row(0), record(null, "{'id': -1}" + " ".repeat(33 << 20)), crowded));
        IntStream.rangeClosed(1, 4)
                .forEach(id -> records.add(record(null, "{'id': " + id + "}" + " ".repeat(3 << 20))));

        kafka.send(
                Map.of(
                        "compression.type",
                        "zstd",
                        "max.request.size",
                        60 << 20,
                        "buffer.memory",
                        120 << 20,
                        "batch.size",
                        50 << 20,
                        "linger.ms",
                        500),
                records);

        assertThat(caughtUp()).isEqualTo(healthy(5, 2));
        assertThat(ids()).containsExactly(0, 1, 2, 3, 4);
        assertThat(kafka.rejects(topic))
                .allMatch(reject -> reject.value() == null)
                .extracting(reject -> header(reject, "manto.offset") + ": " + header(reject, "manto.error"))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("1: ").contains("over the limit"),
                        second -> assertThat(second).startsWith("2: ").contains("over 1000 headers"));
    }

    @Test
    void pointsToARejectThatItsTopicCannotHold() {
        kafka.create(topic + ".rejected", 1, Map.of("max.message.bytes", "20000"));
        feed(PLAIN);
        kafka.send(topic, "x".repeat(30_000), "{\"id\": 1}");

        assertThat(caughtUp()).isEqualTo(healthy(1, 1));
        var reject = kafka.rejects(topic).get(0);
        assertThat(reject.value()).isNull();
        assertThat(header(reject, "manto.omitted")).contains("too large");
        assertThat(header(reject, "manto.offset")).isEqualTo("0");
    }

    @Test
    void readsEveryCompression() {
        feed(PLAIN);
        List<String> codecs = List.of("gzip", "snappy", "lz4", "zstd");
        for (String codec : codecs) {
            kafka.send(Map.of("compression.type", codec), List.of(row(codecs.indexOf(codec))));
        }
        assertThat(caughtUp()).isEqualTo(healthy(4, 0));
        assertThat(ids()).containsExactly(0, 1, 2, 3);
    }

    @Test
    void appliesOnlyCommittedTransactions() {
        feed(PLAIN);
        try (var producer = kafka.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(row(1));
            producer.send(record(null, "aborted, and so not even rejected"));
            producer.flush();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(row(2));
            producer.flush();
            assertThat(caughtUp().rows()).isZero();
            producer.commitTransaction();
        }
        SourceStatus.await(session, "s", healthy(1, 0)::equals);
        assertThat(ids()).containsExactly(2);
    }

    @Test
    void followsPartitionsThatAreAdded() throws Exception {
        feed(PLAIN);
        send(row(1));
        caughtUp();
        kafka.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(3)))
                .all()
                .get();
        send(new ProducerRecord<>(topic, 2, null, "{\"id\": 2}"));

        SourceStatus.await(session, "s", healthy(2, 0)::equals);
        assertThat(ids()).containsExactly(1, 2);
    }

    @Test
    void waitsForADeletedTopicAndReadsItsSuccessorFromTheStart() throws Exception {
        feed(PLAIN);
        send(row(1), row(2));
        caughtUp();
        kafka.admin().deleteTopics(List.of(topic)).all().get();
        SourceStatus.await(session, "s", status -> ("The topic " + topic + " does not exist").equals(status.failure()));
        kafka.create(topic, 1, Map.of());
        send(row(3), row(4), row(5));

        SourceStatus status = caughtUp();
        assertThat(ids()).containsExactly(1, 2, 3, 4, 5);
        assertThat(status.rows()).isEqualTo(5);
        assertThat(status.failure()).isNull();
        assertThat(status.warning()).contains("deleted and made again");
    }

    /** A compacted topic refuses the reject, which has no key. That holds the source up while its records are deleted. */
    @Test
    void showsWhatHoldsItUpAndWhatKafkaDeletedMeanwhile() throws Exception {
        kafka.create(topic + ".rejected", 1, Map.of("cleanup.policy", "compact"));
        feed(PLAIN);
        kafka.send(topic, "bad");
        SourceStatus held = SourceStatus.await(session, "s", status -> status.failure() != null);
        assertThat(held.failure()).contains("Cannot write to " + topic + ".rejected");
        send(row(1), row(2), row(3));
        assertThat(SourceStatus.of(session, "s").lag()).isEqualTo(4);

        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();

        assertThat(caughtUp())
                .isEqualTo(new SourceStatus(
                        0L, 2, 0, 2, null, "Kafka deleted offsets 0 to 1 of partition 0 before they were read"));
        assertThat(ids()).containsExactly(2, 3);
    }

    /** Held up as above, it reads its claimed records again and again, while the table changes under it. */
    @Test
    void makesTheSameOfRecordsThatItReadsAgain() throws Exception {
        kafka.create(topic + ".rejected", 1, Map.of("cleanup.policy", "compact"));
        kafka.create(topic, 1, Map.of());
        kafka.send(
                Map.of("linger.ms", 1000),
                List.of(record(null, "{'id': 1, 'a': 5}"), record(null, "{'id': 1, 'b': 7}")));
        feed("(id int PRIMARY KEY, a counter, other counter)");
        SourceStatus.await(session, "s", status -> status.failure() != null);
        session.execute("ALTER TABLE t ADD b counter");
        send(record(null, "{'id': 1, 'b': 1}"));

        var policy = new AlterConfigOp(new ConfigEntry("cleanup.policy", "delete"), AlterConfigOp.OpType.SET);
        var rejects = new ConfigResource(ConfigResource.Type.TOPIC, topic + ".rejected");
        kafka.admin()
                .incrementalAlterConfigs(Map.of(rejects, List.of(policy)))
                .all()
                .get();

        assertThat(caughtUp()).isEqualTo(healthy(2, 1));
        assertThat(rows()).containsExactly("{'id': 1, 'a': 5, 'b': 1, 'other': null}");
        assertThat(kafka.rejects(topic)).hasSize(1);
    }

    @Test
    void followsItsTableThroughAlterTruncateAndDrop() {
        feed(PLAIN);
        session.execute("ALTER TABLE t ADD w int");
        send(record(null, "{'id': 1, 'w': 1}"));
        assertThat(caughtUp()).isEqualTo(healthy(1, 0));
        session.execute("ALTER TABLE t DROP w");
        session.execute("TRUNCATE t");
        send(record(null, "{'id': 2, 'w': 1}"), row(3));
        assertThat(caughtUp()).isEqualTo(healthy(2, 1));
        assertThat(ids()).containsExactly(3);
        assertThatThrownBy(() -> session.execute("DROP TABLE t")).hasMessageContaining("sources still depend on it");

        session.execute("DROP SOURCE s");
        send(row(4));
        assertThat(ids()).containsExactly(3);
        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "' INTO t");
        assertThat(caughtUp()).isEqualTo(healthy(2, 2));
        assertThat(ids()).containsExactly(3, 4);
    }

    @Test
    void writesNothingOnceItIsDropped() {
        kafka.create(topic, 2, Map.of());
        kafka.send(Map.of(), IntStream.range(0, 40_000).mapToObj(this::row).toList());
        feed(PLAIN);
        SourceStatus.await(session, "s", status -> status.rows() > 0);
        session.execute("DROP SOURCE s");
        session.execute("TRUNCATE t");

        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "-next' INTO t");
        kafka.send(topic + "-next", "{\"id\": -1}");
        caughtUp();
        assertThat(ids()).containsExactly(-1);
    }

    @Test
    void mirrorsDebeziumEventsWithTruncationsInOrder() {
        kafka.create(topic, 1, Map.of());
        String truncate = "{'op': 't', 'before': null, 'after': null}";
        send(
                created(1),
                record(null, truncate),
                created(2),
                record(null, truncate),
                created(3),
                created(4),
                record("{'id': 4}", "{'op': 'd', 'before': {'id': 4, 'v': null}}"),
                record("{'id': 4}", null));
        session.execute("CREATE TABLE t " + PLAIN);
        session.execute(
                "CREATE MATERIALIZED VIEW by_v AS SELECT * FROM t WHERE v IS NOT NULL AND id IS NOT NULL PRIMARY KEY (v, id)");
        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "' INTO t WITH format = 'debezium'");

        assertThat(caughtUp()).isEqualTo(healthy(8, 0));
        assertThat(ids()).containsExactly(3);
        assertThat(session.execute("SELECT id FROM by_v").map(row -> row.getInt(0)))
                .containsExactly(3);
    }

    /** The backup is as if its first shard was cut just before the source stored that it had passed the truncation. */
    @Test
    void repeatsNoTruncationAfterARestore() throws Exception {
        session.execute("CREATE TABLE t " + PLAIN);
        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "' INTO t WITH format = 'debezium'");
        send(created(0));
        caughtUp();
        try (Client client = server.client()) {
            ByteString earlierPositions = BackupFrames.backUp(client.channel()).get(BackupFrames.FIRST_SHARD);
            send(record(null, "{'op': 't'}"), created(1), created(2), created(3));
            caughtUp();
            List<ByteString> frames = BackupFrames.backUp(client.channel());
            frames.add(BackupFrames.FIRST_SHARD + 1, earlierPositions);
            session.execute("DROP KEYSPACE " + topic);

            BackupFrames.restore(client.channel(), frames);
        }

        assertThat(caughtUp()).isEqualTo(healthy(5, 0));
        assertThat(ids()).containsExactly(1, 2, 3);
    }

    @Test
    void makesItsTopicAfterARestoreWhereThereIsNone() throws Exception {
        feed(PLAIN);
        send(row(1));
        caughtUp();
        try (Client client = server.client()) {
            List<ByteString> frames = BackupFrames.backUp(client.channel());
            session.execute("DROP KEYSPACE " + topic);
            kafka.admin().deleteTopics(List.of(topic)).all().get();

            BackupFrames.restore(client.channel(), frames);
        }

        SourceStatus.await(session, "s", status -> status.warning() != null && status.failure() == null);
    }

    @Test
    void readsDebeziumsEncodings() {
        session.execute("CREATE TABLE t (id int PRIMARY KEY, at timestamp, b blob, d date, n decimal)");
        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "' INTO t WITH format = 'debezium'");

        send(record(null, """
                {'schema': {'fields': [{'field': 'after', 'fields': [
                    {'field': 'at', 'name': 'io.debezium.time.MicroTimestamp'},
                    {'field': 'n', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}}]}]},
                 'payload': {'op': 'c', 'after': {'id': 1, 'at': 5000, 'b': 'MDk=', 'd': 19782, 'n': 'MDk='}}}
                """));

        assertThat(caughtUp()).isEqualTo(healthy(1, 0));
        assertThat(rows())
                .containsExactly(
                        "{'id': 1, 'at': '1970-01-01 00:00:00.005Z', 'b': '0x3039', 'd': '2024-02-29', 'n': 123.45}");
    }
}
