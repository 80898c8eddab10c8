package io.manto.server.cases;

import static io.manto.server.cases.Fixture.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Writes the data directory and the backup of the fixture that the property {@code fixture} names. */
@EnabledIfSystemProperty(named = "fixture", matches = ".+")
class MakeFixtureIT {
    @Test
    void make(@TempDir Path data) throws IOException {
        Fixture fixture = new Fixture(Fixture.ALL.resolve(System.getProperty("fixture")));
        assertThat(fixture.backup()).as("A fixture is made once").doesNotExist();
        try (TestServer server = Fixture.start(data, 2)) {
            try (CqlSession session = Fixture.connect(server, ADMIN)) {
                fixture.run("in-runs.cql", session);
            }
            server.process().stop();
        }
        try (TestServer server = Fixture.start(data, 2);
                CqlSession session = Fixture.connect(server, ADMIN)) {
            List<Path> before = runs(data);
            fixture.run("in-log.cql", session);
            server.process().kill();
            assertThat(runs(data))
                    .as("The late writes are only in the log. Try a quieter machine")
                    .isSubsetOf(before);
        }
        fixture.pack(data);
        try (TestServer server = Fixture.start(data, 2)) {
            Fixture.manto("backup", fixture.backup(), server, ADMIN, 0);
        }
    }

    private static List<Path> runs(Path data) throws IOException {
        try (Stream<Path> tree = Files.walk(data.resolve("shards"))) {
            return tree.filter(file -> file.toString().endsWith(".run")).toList();
        }
    }
}
