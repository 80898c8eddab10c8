package io.manto.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.broker.EmbeddedBroker;
import io.manto.server.config.Ports;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --kafka}, with a broker that outlives the server. */
class ExternalKafkaIT {
    @Test
    void keepsItsLogOnAnExternalBroker(@TempDir Path directory) {
        try (EmbeddedBroker broker = EmbeddedBroker.start(directory.resolve("broker"), Ports.free(), false)) {
            writeCrashAndRead(directory.resolve("data"), broker.address());
        }
    }

    static void writeCrashAndRead(Path directory, String brokers) {
        try (TestServer server = TestServer.start(directory, "--kafka=" + brokers, "--shards=3");
                CqlSession session = server.connect("external")) {
            session.execute("CREATE TABLE pets (name text PRIMARY KEY, kind text)");
            session.execute("CREATE GLOBAL INDEX ON pets (kind)");
            session.execute("INSERT INTO pets (name, kind) VALUES ('rex', 'dog')");
            server.process().kill();
        }
        try (TestServer server = TestServer.start(directory, "--kafka=" + brokers);
                CqlSession session = server.connect("external")) {
            session.execute("INSERT INTO pets (name, kind) VALUES ('fido', 'dog')");
            assertThat(session.execute("SELECT name FROM pets WHERE kind = 'dog'"))
                    .extracting(row -> row.getString(0))
                    .containsExactlyInAnyOrder("rex", "fido");
        }
    }
}
