package io.manto.server.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.config.Ports;
import io.manto.server.testing.TestServer;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * kcat feeds a topic while the server, and with it the broker, is killed. The topic feeds a table that has indexes and a
 * view, and also a counter, which shows any record that is applied twice.
 */
class KcatCrashIT {
    private static final int KILLS = Integer.getInteger("manto.kills", 2);
    private static final int ORDERS_PER_LIFE = 10_000;
    private static final int CUSTOMERS = 10;
    private static final int BAD_EVERY = 100;

    @TempDir
    private Path directory;

    private final int kafkaPort = Ports.free();

    @Test
    void nothingIsLostOrDoubled() throws Exception {
        assumeTrue(isInstalled("kcat"), "kcat is not installed");
        try (TestServer first = TestServer.start(directory, kafkaPort);
                CqlSession session = first.connect("shop")) {
            createSchema(first, session);
            try (Kcat orders = new Kcat("orders");
                    Kcat spending = new Kcat("spending")) {
                feed(orders, spending, 0);
                killMidRound(first, session, 0);
                for (int life = 1; life <= KILLS; life++) {
                    live(life, orders, spending);
                }
            }
        }
    }

    private void live(int life, Kcat orders, Kcat spending) throws Exception {
        try (TestServer server = TestServer.start(directory, kafkaPort);
                CqlSession session = server.connect("shop")) {
            feed(orders, spending, life * ORDERS_PER_LIFE);
            if (life < KILLS) {
                killMidRound(server, session, life * ORDERS_PER_LIFE);
            } else {
                orders.finish();
                spending.finish();
                check(server, session, (life + 1) * ORDERS_PER_LIFE);
            }
        }
    }

    private static void feed(Kcat orders, Kcat spending, int firstId) throws IOException {
        for (int id = firstId; id < firstId + ORDERS_PER_LIFE; id++) {
            orders.send(id, order(id));
            spending.send(id, "{\"customer\": %d, \"total\": %d}".formatted(id % CUSTOMERS, id));
        }
    }

    private static void createSchema(TestServer server, CqlSession session) {
        try (Topics kafka = new Topics(server.kafkaAddress())) {
            kafka.create("orders", 3, Map.of());
        }
        Stream.of(
                        "CREATE TABLE orders (id int PRIMARY KEY, customer int, shop int)",
                        "CREATE INDEX ON orders (customer)",
                        "CREATE GLOBAL INDEX ON orders (shop)",
                        "CREATE MATERIALIZED VIEW by_customer AS SELECT * FROM orders"
                                + " WHERE customer IS NOT NULL AND id IS NOT NULL PRIMARY KEY (customer, id)",
                        "CREATE TABLE spending (customer int PRIMARY KEY, total counter)",
                        "CREATE SOURCE orders FROM TOPIC 'orders' INTO orders",
                        "CREATE SOURCE spending FROM TOPIC 'spending' INTO spending")
                .forEach(session::execute);
    }

    private static String order(int id) {
        return isBad(id)
                ? "bad order " + id
                : "{\"id\": %d, \"customer\": %2$d, \"shop\": %2$d}".formatted(id, id % CUSTOMERS);
    }

    private static boolean isBad(int id) {
        return id % BAD_EVERY == 0;
    }

    /** Rows show before their round is settled, so the kill is likely to find one on its way. */
    private static void killMidRound(TestServer server, CqlSession session, int firstId) {
        List<Integer> ids =
                IntStream.range(firstId, firstId + CUSTOMERS).boxed().toList();
        Instant deadline = Instant.now().plusSeconds(120);
        while (session.execute("SELECT id FROM orders WHERE id IN ?", ids).one() == null) {
            assertThat(Instant.now()).isBefore(deadline);
        }
        server.process().kill();
    }

    private static void check(TestServer server, CqlSession session, int orders) {
        int bad = orders / BAD_EVERY;
        assertThat(SourceStatus.caughtUp(session, "orders")).isEqualTo(SourceStatus.healthy(orders - bad, bad));
        assertThat(SourceStatus.caughtUp(session, "spending")).isEqualTo(SourceStatus.healthy(orders, 0));
        for (int customer = 0; customer < CUSTOMERS; customer++) {
            int[] all = IntStream.iterate(customer, id -> id < orders, id -> id + CUSTOMERS)
                    .toArray();
            int[] good = IntStream.of(all).filter(id -> !isBad(id)).toArray();
            assertThat(ids(session, "orders WHERE customer = " + customer)).isEqualTo(good);
            assertThat(ids(session, "orders WHERE shop = " + customer)).isEqualTo(good);
            assertThat(ids(session, "by_customer WHERE customer = " + customer)).isEqualTo(good);
            assertThat(session.execute("SELECT total FROM spending WHERE customer = " + customer)
                            .one()
                            .getLong(0))
                    .isEqualTo(IntStream.of(all).asLongStream().sum());
        }
        try (Topics kafka = new Topics(server.kafkaAddress())) {
            assertThat(kafka.rejects("orders"))
                    .extracting(reject -> reject.value())
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, orders)
                            .filter(KcatCrashIT::isBad)
                            .mapToObj(KcatCrashIT::order)
                            .toList());
        }
    }

    private static int[] ids(CqlSession session, String from) {
        return session.execute("SELECT id FROM " + from).all().stream()
                .mapToInt(row -> row.getInt(0))
                .sorted()
                .toArray();
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    /** An idempotent producer that waits for the broker to come back. */
    private final class Kcat implements AutoCloseable {
        private final Process process;
        private final Writer input;

        Kcat(String topic) throws IOException {
            String command =
                    "kcat -P -E -q -K: -b 127.0.0.1:%d -t %s -X enable.idempotence=true -X reconnect.backoff.max.ms=200";
            process = new ProcessBuilder(command.formatted(kafkaPort, topic).split(" "))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            input = process.outputWriter(UTF_8);
        }

        void send(int key, String value) throws IOException {
            input.write(key + ":" + value + "\n");
        }

        void finish() throws IOException, InterruptedException {
            input.close();
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).isZero();
        }

        @Override
        public void close() {
            process.destroyForcibly();
        }
    }
}
