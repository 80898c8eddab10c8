package io.manto.server.sources;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One server, on which each test has a keyspace and a topic of its own, and its source {@code s} feeds {@code t}. */
abstract class SourceFixture {
    static final String PLAIN = "(id int PRIMARY KEY, v text)";
    static TestServer server;
    static CqlSession session;
    static Topics kafka;
    private static int tests;
    String topic;

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--fsync=false");
        session = server.connect();
        kafka = new Topics(server.kafkaAddress());
    }

    @AfterAll
    static void stop() {
        kafka.close();
        session.close();
        server.close();
    }

    @BeforeEach
    void createKeyspace() {
        topic = "case" + ++tests;
        session.execute("CREATE KEYSPACE " + topic
                + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("USE " + topic);
    }

    @AfterEach
    void dropKeyspace() {
        session.execute("DROP KEYSPACE " + topic);
    }

    void feed(String columns) {
        session.execute("CREATE TABLE t " + columns);
        session.execute("CREATE SOURCE s FROM TOPIC '" + topic + "' INTO t");
    }

    /** Single quotes stand for double quotes, here and in {@link #rows}. */
    ProducerRecord<String, String> record(String key, String value) {
        return new ProducerRecord<>(
                topic, key == null ? null : key.replace('\'', '"'), value == null ? null : value.replace('\'', '"'));
    }

    ProducerRecord<String, String> row(int id) {
        return record(null, "{'id': " + id + "}");
    }

    ProducerRecord<String, String> created(int id) {
        return record("{'id': " + id + "}", "{'op': 'c', 'after': {'id': " + id + ", 'v': 'a'}}");
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    static void send(ProducerRecord<String, String>... records) {
        kafka.send(Map.of(), List.of(records));
    }

    static SourceStatus caughtUp() {
        return SourceStatus.caughtUp(session, "s");
    }

    static List<String> rows() {
        return session.execute("SELECT JSON * FROM t")
                .map(row -> row.getString(0).replace('"', '\''))
                .all();
    }

    static List<Integer> ids() {
        return session.execute("SELECT id FROM t").all().stream()
                .map(row -> row.getInt(0))
                .sorted()
                .toList();
    }
}
