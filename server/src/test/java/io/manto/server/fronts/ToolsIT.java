package io.manto.server.fronts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.QueryTrace;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.schema.ClusteringOrder;
import com.datastax.oss.driver.api.core.metadata.schema.IndexMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What drivers and tools do, on their default settings. {@code .ci/run} installs the Python and Node.js drivers. */
class ToolsIT {
    private static TestServer server;
    private static CqlSession session;

    @BeforeAll
    static void start(@TempDir Path directory) {
        server = TestServer.start(directory, "--fsync=false");
        try (CqlSession patient = server.connect("ks")) {
            patient.execute("CREATE TYPE spot (x int, y int)");
            patient.execute("CREATE TABLE items (shop int, id int, name text, places set<frozen<spot>>,"
                    + " PRIMARY KEY (shop, id)) WITH CLUSTERING ORDER BY (id DESC) AND extensions = {'a': 0xff}");
            patient.execute("CREATE INDEX ON items (places) USING 'sai'");
            patient.execute("CREATE GLOBAL INDEX ON items (name)");
            patient.execute("CREATE MATERIALIZED VIEW counts AS SELECT name, count(*) FROM items"
                    + " WHERE name IS NOT NULL GROUP BY name PRIMARY KEY (name)");
            // A read waits for the build of what it uses.
            patient.execute("SELECT * FROM counts");
            patient.execute("SELECT * FROM items WHERE name = 'a'");
            patient.execute("SELECT * FROM items WHERE places CONTAINS {x: 1}");
        }
        session = connect("");
    }

    /** Only the timeouts are longer, since the machine may be busy. */
    private static CqlSession connect(String setting) {
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress("127.0.0.1", server.cqlPort()))
                .withLocalDatacenter("datacenter1")
                .withConfigLoader(DriverConfigLoader.fromString("""
                        datastax-java-driver {
                          basic.request.timeout = 1m
                          advanced.connection.init-query-timeout = 1m
                          advanced.netty.io-group.shutdown.quiet-period = 0
                          advanced.netty.admin-group.shutdown.quiet-period = 0
                          %s
                        }""".formatted(setting)))
                .build();
    }

    @AfterAll
    static void stop() {
        server.close();
        session.close();
    }

    @Test
    void theDriverReadsTheSchemaAndTheRing() {
        KeyspaceMetadata keyspace = session.getMetadata().getKeyspace("ks").orElseThrow();
        TableMetadata items = keyspace.getTable("items").orElseThrow();

        assertThat(items.getClusteringColumns().values()).containsExactly(ClusteringOrder.DESC);
        assertThat(items.getColumn("places").orElseThrow().getType().asCql(true, true))
                .isEqualTo("set<frozen<ks.spot>>");
        assertThat(items.getIndexes().values())
                .extracting(IndexMetadata::getTarget)
                .containsOnly("values(places)", "name");
        assertThat(keyspace.getView("counts").orElseThrow().getWhereClause()).contains("name IS NOT NULL");
        assertThat(session.getMetadata().getTokenMap().orElseThrow().getTokenRanges())
                .hasSize(16);
        assertThat(session.checkSchemaAgreement()).isTrue();
    }

    @Test
    void everyListedSystemTableCanBeRead() {
        List<String> tables = session.execute("DESCRIBE TABLES")
                .map(row -> row.getString("keyspace_name") + "." + row.getString("name"))
                .all();

        assertThat(tables).contains("system.\"IndexInfo\"", "system_virtual_schema.columns", "system_views.indexes");
        assertThat(tables)
                .allSatisfy(table -> assertThat(
                                session.execute("SELECT * FROM " + table).getColumnDefinitions())
                        .isNotEmpty());
    }

    @Test
    void finishedBuildsAreReported() {
        assertThat(texts("SELECT index_name FROM system.\"IndexInfo\" WHERE table_name = 'ks'"))
                .containsExactly("items_name_idx", "items_places_idx");
        assertThat(texts("SELECT view_name FROM system.built_views")).containsExactly("counts");
        assertThat(texts("SELECT status FROM system_distributed.view_build_status"))
                .containsExactly("SUCCESS");
        assertThat(texts("SELECT state FROM system_views.views")).containsExactly("ready");
    }

    @Test
    void describeIsPaged() {
        ResultSet pages = session.execute(
                SimpleStatement.newInstance("DESCRIBE KEYSPACE ks").setPageSize(2));

        assertThat(pages.getAvailableWithoutFetching()).isEqualTo(2);
        assertThat(pages.map(row -> row.getString("type")))
                .containsExactly("keyspace", "type", "table", "index", "index", "materialized_view");
        assertThat(texts("DESCRIBE CLUSTER")).containsExactly("Manto");
    }

    @Test
    void aForgedPageOfDescribeIsRefused() {
        SimpleStatement forged = SimpleStatement.newInstance("DESCRIBE SCHEMA").setPagingState(ByteBuffer.allocate(3));
        assertThatThrownBy(() -> session.execute(forged)).isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void aTraceCanBeReadAtOnce() {
        QueryTrace trace = session.execute(SimpleStatement.newInstance("SELECT * FROM system.local")
                        .setTracing(true))
                .getExecutionInfo()
                .getQueryTrace();

        assertThat(trace.getParameters()).containsEntry("query", "SELECT * FROM system.local");
        assertThat(trace.getEvents()).hasSize(2);
    }

    @Test
    void aWarningComesWithTheRows() {
        ResultSet counted = session.execute("SELECT count(*) FROM ks.items");

        assertThat(counted.one()).isNotNull();
        assertThat(counted.getExecutionInfo().getWarnings())
                .singleElement()
                .asString()
                .contains("Aggregation query used without partition key");
    }

    @Test
    void systemTablesAreReadOnly() {
        assertThatThrownBy(() -> session.execute("DELETE FROM system.local WHERE key = 'local'"))
                .isInstanceOf(UnauthorizedException.class);
    }

    @Test
    void whatDescribeGivesRecreatesTheSchema() {
        String described = String.join("\n", statements("DESCRIBE KEYSPACE ks"));
        try (CqlSession patient = server.connect()) {
            statements("DESCRIBE KEYSPACE ks").forEach(cql -> patient.execute(cql.replaceAll("\\bks\\b", "copy")));
            assertThat(String.join("\n", statements("DESCRIBE KEYSPACE copy")))
                    .isEqualTo(described.replaceAll("\\bks\\b", "copy"));
            patient.execute("DROP KEYSPACE copy");
        }
    }

    @Test
    void aDriverCanCompressWithLz4() {
        String name = "compressible ".repeat(1000);
        try (CqlSession compressed = connect("advanced.protocol.compression = lz4")) {
            assertThat(compressed
                            .execute("SELECT (text) ? FROM system.local", name)
                            .one()
                            .getString(0))
                    .isEqualTo(name);
        }
    }

    @Test
    void thePythonDriverWorks() throws Exception {
        assumeTrue(succeeds("/usr/bin/python3", "-c", "import cassandra"), "python3-cassandra is not installed");
        check("/usr/bin/python3", "check.py");
    }

    @Test
    void theNodeDriverWorks() throws Exception {
        assumeTrue(succeeds("node", "-e", "require('cassandra-driver')"), "Node.js or its driver is not installed");
        check("node", "check.js");
    }

    private static void check(String interpreter, String script) throws Exception {
        Process process = run(interpreter, "src/test/drivers/" + script, Integer.toString(server.cqlPort()));
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).contains("passed");
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return run(command).waitFor() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    private static Process run(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("NODE_PATH", "target/drivers/node_modules");
        return builder.start();
    }

    private static List<String> statements(String describe) {
        return session.execute(describe)
                .map(row -> row.getString("create_statement"))
                .all();
    }

    private static List<String> texts(String query) {
        return session.execute(query).map((Row row) -> row.getString(0)).all();
    }
}
