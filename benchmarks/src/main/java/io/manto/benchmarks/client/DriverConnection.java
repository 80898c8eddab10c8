package io.manto.benchmarks.client;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Apache Cassandra's Java driver, on its defaults but for a longer timeout and a quick close. */
final class DriverConnection implements Connection {
    private final CqlSession session;
    private final List<PreparedStatement> statements = new ArrayList<>();
    private final Replies replies = new Replies();

    DriverConnection(Endpoint endpoint, String keyspace) {
        session = CqlSession.builder()
                .addContactPoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), endpoint.cqlPort()))
                .withLocalDatacenter("datacenter1")
                .withKeyspace(keyspace)
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                        .build())
                .build();
    }

    @Override
    public int prepare(String cql) {
        statements.add(session.prepare(cql));
        return statements.size() - 1;
    }

    @Override
    public void send(int slot, int statement, Object[] values) {
        replies.expect(
                slot,
                session.executeAsync(statements.get(statement).bind(values)).thenApply(DriverConnection::firstColumn));
    }

    private static long[] firstColumn(AsyncResultSet result) {
        return Streams.stream(result.currentPage())
                .mapToLong(row ->
                        row.getObject(0) instanceof Long number ? number : Boolean.compare(row.getBoolean(0), false))
                .toArray();
    }

    @Override
    public Reply receive() throws IOException {
        return replies.take();
    }

    @Override
    public void close() {
        session.close();
    }
}
