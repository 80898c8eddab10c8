package io.manto.server.cases;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.AlreadyExistsException;
import com.datastax.oss.driver.api.core.servererrors.InvalidConfigurationInQueryException;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.SyntaxError;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.server.cases.Script.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs one script through the Java driver, in a keyspace of its own. It never waits for an index or a view. */
final class ScriptRun {
    private static final int UNPAGED = 0;
    private static final int SMALL_PAGE = 2;
    private static final int USUAL_PAGE = 5000;
    private static final int MOST_ROWS = 100_000;
    private static final Map<Class<?>, String> ERROR_KINDS = Map.of(
            InvalidQueryException.class, "Invalid",
            SyntaxError.class, "Syntax",
            AlreadyExistsException.class, "AlreadyExists",
            InvalidConfigurationInQueryException.class, "Configuration",
            UnauthorizedException.class, "Unauthorized");

    private enum Way {
        TEXT,
        PREPARED,
        PAGED
    }

    private final CqlSession session;
    private final String keyspace;

    ScriptRun(CqlSession session, String keyspace) {
        this.session = session;
        this.keyspace = keyspace;
    }

    /** Describes each wrong answer. */
    List<String> run(Script script) {
        List<String> failures = new ArrayList<>();
        for (Step step : script.steps()) {
            if (step.matches("sleep \\d+;")) {
                Uninterruptibles.sleepUninterruptibly(
                        Duration.ofSeconds(Long.parseLong(step.cql().replaceAll("\\D", ""))));
                continue;
            }
            for (Way way : ways(step)) {
                separateClocks(step);
                Answer actual = ask(step, way);
                separateClocks(step);
                if (!step.expected().accepts(actual)) {
                    failures.add("%s:%d (%s)%n%s%n-- expected%n%s%n-- but got%n%s%n"
                            .formatted(script.file(), step.line(), way, step.cql(), step.expected(), actual));
                    break;
                }
            }
        }
        return failures;
    }

    private static List<Way> ways(Step step) {
        if (!step.matches("SELECT\\b.*")) {
            return List.of(Way.TEXT);
        }
        return isPageable(step) ? List.of(Way.values()) : List.of(Way.TEXT, Way.PREPARED);
    }

    /** Cassandra cannot page a query that sorts the rows of several partitions. */
    private static boolean isPageable(Step step) {
        return !step.matches(".*\\bIN\\b.*\\bORDER\\s+BY\\b.*");
    }

    /** The server stamps conditional writes and the driver the rest, and the driver's clock counts milliseconds. */
    private static void separateClocks(Step step) {
        if (step.matches("(INSERT|UPDATE|DELETE|BEGIN)\\b.*\\bIF\\b.*")) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(3));
        }
    }

    private Answer ask(Step step, Way way) {
        try {
            int pageSize =
                    switch (way) {
                        case TEXT -> UNPAGED;
                        case PREPARED -> isPageable(step) ? USUAL_PAGE : UNPAGED;
                        case PAGED -> SMALL_PAGE;
                    };
            return read(session.execute(statement(step, way).setPageSize(pageSize)), pageSize);
        } catch (DriverException e) {
            return new Answer.Failure(
                    ERROR_KINDS.getOrDefault(e.getClass(), e.getClass().getName()), e.getMessage());
        }
    }

    private Statement<?> statement(Step step, Way way) {
        SimpleStatement text = SimpleStatement.newInstance(step.cql().replace("$ks", keyspace));
        if (way != Way.PREPARED) {
            return text;
        }
        // The driver would reuse an equal request's columns, even after an ALTER. The timeout makes each one differ.
        return session.prepare(text.setTimeout(Duration.ofMinutes(1).plusMillis(step.line())))
                .bind();
    }

    private Answer read(ResultSet result, int pageSize) {
        if (result.getColumnDefinitions().size() == 0) {
            return Answer.SUCCESS;
        }
        String header = Streams.stream(result.getColumnDefinitions())
                .map(column -> column.getName().asInternal())
                .collect(joining(" | "));
        List<String> rows = new ArrayList<>();
        for (Row row : result) {
            if ((pageSize != UNPAGED && result.getAvailableWithoutFetching() >= pageSize) || rows.size() == MOST_ROWS) {
                return new Answer.Failure("Paging", "a page is too large, or the pages never end");
            }
            rows.add(asWritten(
                    IntStream.range(0, row.size()).mapToObj(i -> format(row, i)).collect(joining(" | "))));
        }
        return new Answer.Rows(asWritten(header), rows, true);
    }

    private String asWritten(String line) {
        return line.replace(keyspace, "$ks").replace("\n", "\\n");
    }

    private static String format(Row row, int column) {
        TypeCodec<Object> codec = row.codecRegistry().codecFor(row.getType(column));
        return codec.format(row.isNull(column) ? null : row.get(column, codec));
    }
}
