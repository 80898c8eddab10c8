package io.manto.server.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;

/** A row of {@code system_views.sources}. */
public record SourceStatus(Long lag, long rows, long rejects, long lost, String failure, String warning) {
    public static SourceStatus of(CqlSession session, String source) {
        Row row = session.execute(
                        "SELECT * FROM system_views.sources WHERE keyspace_name = ? AND source_name = ?",
                        session.getKeyspace().orElseThrow().asInternal(),
                        source)
                .one();
        return new SourceStatus(
                row.get("lag", Long.class),
                row.getLong("rows"),
                row.getLong("rejects"),
                row.getLong("lost"),
                row.getString("failure"),
                row.getString("warning"));
    }

    public static SourceStatus caughtUp(CqlSession session, String source) {
        return await(session, source, status -> status.lag() != null && status.lag() == 0);
    }

    static SourceStatus await(CqlSession session, String source, Predicate<SourceStatus> condition) {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        SourceStatus status = of(session, source);
        while (!condition.test(status) && Instant.now().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
            status = of(session, source);
        }
        assertThat(status).matches(condition);
        return status;
    }

    static SourceStatus healthy(long rows, long rejects) {
        return new SourceStatus(0L, rows, rejects, 0, null, null);
    }
}
