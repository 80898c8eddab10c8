package io.manto.benchmarks.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import com.datastax.oss.protocol.internal.util.Bytes;
import com.google.common.collect.Streams;
import io.manto.benchmarks.differential.random.Template.Filled;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Java driver, in a keyspace that it makes and, when closed, drops. */
final class Client implements AutoCloseable {
    private static final int MOST_ROWS = 10_000;
    private static final Pattern SEVERAL_PARTITIONS = Pattern.compile("^BEGIN| IN \\(|\\d [<>]");
    /** Cassandra can take minutes to drop a keyspace on a busy machine. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private final CqlSession session;
    private final String keyspace;

    Client(int port, String keyspace) {
        this.keyspace = keyspace;
        session = CqlSession.builder()
                .addContactPoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                .withLocalDatacenter("datacenter1")
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withString(DefaultDriverOption.PROTOCOL_VERSION, "V4")
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, PATIENCE)
                        .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, PATIENCE)
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .withInt(DefaultDriverOption.REQUEST_PAGE_SIZE, 0)
                        .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
                        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                        .build())
                .build();
        session.execute("CREATE KEYSPACE " + keyspace
                + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("USE " + keyspace);
    }

    Answer ask(Request request) {
        try {
            List<String> values = request.statement().values();
            if (values.isEmpty()) {
                return run(SimpleStatement.newInstance(request.cql()), request, "");
            }
            PreparedStatement prepared = session.prepare(request.cql());
            // Where there are several partitions, any of them is as good a hint for routing as another.
            boolean onePartition = !SEVERAL_PARTITIONS.matcher(request.cql()).find();
            String routing = onePartition ? prepared.getPartitionKeyIndices().toString() : "";
            return run(bind(prepared, values), request, describe(prepared.getVariableDefinitions()) + routing);
        } catch (DriverException | IllegalArgumentException e) {
            return new Answer.Failure(e.getClass().getSimpleName(), String.valueOf(e.getMessage()));
        }
    }

    private static Statement<?> bind(PreparedStatement prepared, List<String> literals) {
        BoundStatementBuilder bound = prepared.boundStatementBuilder();
        for (int i = 0; i < literals.size(); i++) {
            if (!literals.get(i).equals(Filled.UNSET)) {
                bound = bound.setBytesUnsafe(i, encode(literals.get(i), bound.getType(i)));
            }
        }
        return bound.build();
    }

    private static @Nullable ByteBuffer encode(String literal, DataType type) {
        if (literal.startsWith("blob_as_")) {
            return ByteBuffer.allocate(0);
        }
        TypeCodec<Object> codec = CodecRegistry.DEFAULT.codecFor(type);
        return codec.encode(codec.parse(literal), ProtocolVersion.V4);
    }

    private Answer run(Statement<?> statement, Request request, String markers) {
        ResultSet result =
                session.execute(statement.setPageSize(request.pageSize()).setQueryTimestamp(request.timestamp()));
        List<Answer.Row> rows = new ArrayList<>();
        for (Row row : result) {
            rows.add(read(row));
            if (rows.size() > MOST_ROWS) {
                return new Answer.Failure("Paging", "The pages do not end");
            }
        }
        return new Answer.Rows(markers + describe(result.getColumnDefinitions()), rows);
    }

    private static Answer.Row read(Row row) {
        List<@Nullable ByteBuffer> values = new ArrayList<>();
        StringJoiner text = new StringJoiner(" | ");
        for (int i = 0; i < row.size(); i++) {
            String formatted = format(row, i);
            // NaN has many patterns of bits, which no client tells apart.
            values.add(formatted.equals("NaN") ? UTF_8.encode(formatted) : row.getBytesUnsafe(i));
            text.add(formatted);
        }
        return new Answer.Row(values, text.toString());
    }

    private static String format(Row row, int column) {
        ByteBuffer bytes = row.getBytesUnsafe(column);
        if (bytes == null || !bytes.hasRemaining()) {
            return bytes == null ? "null" : "empty";
        }
        try {
            TypeCodec<Object> codec = CodecRegistry.DEFAULT.codecFor(row.getType(column));
            return codec.format(row.get(column, codec));
        } catch (RuntimeException undecodable) {
            return Bytes.toHexString(bytes);
        }
    }

    /**
     * Leaves out the keyspace, which differs for the twin, and user type literals, whose fields Cassandra names in the
     * order of a hash table. Its functions give timeuuids under a second name.
     */
    private String describe(ColumnDefinitions columns) {
        return Streams.stream(columns)
                .map(column -> column.getName().asInternal().replaceAll("\\{f\\d.*}", "{}") + " "
                        + column.getType().asCql(false, true))
                .collect(joining(", ", "(", ")"))
                .replace(keyspace + ".", "")
                .replace("'org.apache.cassandra.db.marshal.LegacyTimeUUIDType'", "timeuuid");
    }

    @Override
    public void close() {
        try (session) {
            session.execute("DROP KEYSPACE " + keyspace);
        }
    }
}
