package io.manto.server.cases;

import static io.manto.server.cases.Fixture.ADMIN;
import static io.manto.server.cases.Fixture.READER;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.google.common.io.MoreFiles;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** This release must read what every release has stored. */
class FixtureIT {
    @TempDir
    Path directory;

    static Stream<Fixture> fixtures() throws IOException {
        return MoreFiles.listFiles(Fixture.ALL).stream()
                .filter(Files::isDirectory)
                .map(Fixture::new);
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aDataDirectoryOpensAndOnlyASuperuserCanBackItUp(Fixture fixture) throws IOException {
        fixture.unpack(directory.resolve("data"));
        try (TestServer server = Fixture.start(directory.resolve("data"), 2)) {
            check(fixture, server);
            Path backup = directory.resolve("backup");
            assertThat(Fixture.manto("backup", backup, server, READER, 1)).contains("Only superusers");
            assertThat(Fixture.manto("backup", backup, server, ADMIN, 0)).containsPattern("Backed up [1-9]");
            assertThat(Fixture.manto("restore", backup, server, READER, 1)).contains("Only superusers");
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void aBackupIsRestoredToOtherShards(Fixture fixture) throws IOException {
        try (TestServer server = Fixture.start(directory, 3)) {
            assertThat(Fixture.manto("restore", fixture.backup(), server, ADMIN, 0))
                    .contains("The role admin was there already");
            check(fixture, server);
        }
    }

    private static void check(Fixture fixture, TestServer server) throws IOException {
        try (CqlSession session = Fixture.connect(server, READER)) {
            fixture.run("check.cql", session);
        }
        assertThat(server.process().output()).doesNotContain(" ERROR ");
    }
}
