package io.manto.server.fronts;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.manto.server.testing.TestServer;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java driver, left to find the protocol version and read the schema itself, and with compression. */
class DriverIT {
    private static TestServer server;
    private static CqlSession session;

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--fsync=false");
        server.connect("ks").close();
        session = CqlSession.builder()
                .addContactPoint(new InetSocketAddress("127.0.0.1", server.cqlPort()))
                .withLocalDatacenter("datacenter1")
                .withKeyspace("ks")
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withString(DefaultDriverOption.PROTOCOL_COMPRESSION, "lz4")
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                        .build())
                .build();
    }

    @AfterAll
    static void stop() {
        server.close();
        session.close();
    }

    @Test
    void aPreparedWildcardFollowsAlterTable() {
        session.execute("CREATE TABLE altered (p int PRIMARY KEY, v text)");
        session.execute("INSERT INTO altered (p, v) VALUES (1, 'kept')");
        PreparedStatement select = session.prepare("SELECT * FROM altered WHERE p = ?");
        session.execute("ALTER TABLE altered ADD a int");
        assertThat(session.execute(select.bind(1)).one().getString("v")).isEqualTo("kept");
        assertThat(session.getMetadata()
                        .getKeyspace("ks")
                        .flatMap(keyspace -> keyspace.getTable("altered"))
                        .orElseThrow()
                        .getColumns())
                .hasSize(3);
    }

    @Test
    void batchesPagesAndLeavesUnsetColumnsAlone() {
        session.execute("CREATE TABLE paged (p int, c int, v text, PRIMARY KEY (p, c))");
        PreparedStatement insert = session.prepare("INSERT INTO paged (p, c, v) VALUES (?, ?, ?)");
        String text = "compressible ".repeat(100);
        BatchStatement batch = BatchStatement.newInstance(BatchType.UNLOGGED);
        for (int row = 0; row < 25; row++) {
            batch = batch.add(insert.bind(1, row, text));
        }
        session.execute(batch);
        session.execute(insert.bind(1, 0));
        List<Row> rows = session.execute(
                        SimpleStatement.newInstance("SELECT v FROM paged WHERE p = :key", Map.of("key", 1))
                                .setPageSize(10))
                .all();
        assertThat(rows).hasSize(25).allMatch(row -> text.equals(row.getString("v")));
    }
}
