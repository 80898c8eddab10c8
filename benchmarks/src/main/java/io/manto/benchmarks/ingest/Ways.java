package io.manto.benchmarks.ingest;

import io.manto.benchmarks.client.Connection;
import io.manto.benchmarks.client.Endpoint;
import io.manto.benchmarks.client.Interface;
import io.manto.benchmarks.client.Wire;
import io.manto.benchmarks.ingest.Way.Step;
import io.manto.benchmarks.workload.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The ways in and out, each on a new table of one keyspace, which goes when this is closed. */
public final class Ways implements AutoCloseable {
    private static final long POLL_MILLIS = 25;
    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private final String keyspace;
    private final Dataset data;
    private final Clients clients;
    private final Connection connection;
    private boolean topicIsFilled;

    public Ways(Endpoint endpoint, Path launcher, String keyspace, Dataset data) throws IOException {
        this.keyspace = keyspace;
        this.data = data;
        clients = new Clients(endpoint, launcher, keyspace, "users");
        try (Wire wire = new Wire(endpoint)) {
            wire.run("CREATE KEYSPACE " + keyspace
                    + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        }
        connection = Interface.NATIVE.connect(endpoint, keyspace);
    }

    public List<Way> all() {
        return List.of(
                new Way("topic", this::prepareTopic, this::readTopic, () -> checkAndDrop("users")),
                new Way(
                        "topic_index_and_view",
                        this::prepareDerived,
                        this::readTopicIntoView,
                        () -> checkAndDrop("by_email")),
                in("import_csv", () -> clients.manto("import", data.input("csv"))),
                in("import_jsonl", () -> clients.manto("import", data.input("jsonl"))),
                in("rest_csv", () -> clients.post("text/csv", data.input("csv"))),
                in("rest_jsonl", () -> clients.post("application/x-ndjson", data.input("jsonl"))),
                in("grpc_rows", () -> clients.stream(data.users())),
                export("csv", 1),
                export("jsonl", 0));
    }

    @Override
    public void close() throws IOException {
        try (connection) {
            run("DROP KEYSPACE " + keyspace);
        }
    }

    private Way in(String name, Step load) {
        return new Way(name, this::createTable, load, () -> checkAndDrop("users"));
    }

    private Way export(String extension, int headerLines) {
        Path file = data.output(extension);
        Step fill = () -> {
            createTable();
            clients.post("text/csv", data.input("csv"));
        };
        return new Way("export_" + extension, fill, () -> clients.manto("export", file), () -> {
            try (Stream<String> lines = Files.lines(file)) {
                checkCount(file.toString(), lines.count() - headerLines);
            }
            checkAndDrop("users");
        });
    }

    /** The topic is filled beforehand, so that no producer competes for the cores. */
    private void prepareTopic() throws IOException, InterruptedException {
        if (!topicIsFilled) {
            clients.produce(keyspace, data.input("jsonl"));
            topicIsFilled = true;
        }
        createTable();
    }

    private void prepareDerived() throws IOException, InterruptedException {
        prepareTopic();
        run("CREATE INDEX ON users (country)");
        run(Users.viewBy("email", "by_email", "users"));
    }

    /** The status is a fresh read, and the query that follows waits for every shard. */
    private void readTopic() throws IOException, InterruptedException {
        run("CREATE SOURCE feed FROM TOPIC '" + keyspace + "' INTO users");
        Instant deadline = Instant.now().plus(PATIENCE);
        int status = connection.prepare("SELECT rows FROM system_views.sources");
        while (run(status)[0] < data.users().rows() && Instant.now().isBefore(deadline)) {
            Thread.sleep(POLL_MILLIS);
        }
        run("SELECT id FROM users WHERE id IN (1, 2, 3, 4, 5, 6, 7, 8)");
    }

    private void readTopicIntoView() throws IOException, InterruptedException {
        readTopic();
        run("SELECT id FROM by_email LIMIT 1");
    }

    private void createTable() throws IOException {
        run("CREATE TABLE users" + Users.DEFINITION);
    }

    private void checkAndDrop(String counted) throws IOException {
        checkCount(counted, run("SELECT count(*) FROM " + counted)[0]);
        run("DROP SOURCE IF EXISTS feed");
        run("DROP MATERIALIZED VIEW IF EXISTS by_email");
        run("DROP TABLE users");
    }

    private void checkCount(String place, long rows) throws IOException {
        if (rows != data.users().rows()) {
            throw new IOException(
                    place + " has " + rows + " rows, not " + data.users().rows());
        }
    }

    private long[] run(String cql) throws IOException {
        return run(connection.prepare(cql));
    }

    private long[] run(int statement) throws IOException {
        connection.send(0, statement, new Object[0]);
        return connection.receive().firstColumn();
    }
}
