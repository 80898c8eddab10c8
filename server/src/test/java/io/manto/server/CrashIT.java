package io.manto.server;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.manto.server.testing.TestServer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} while writes, runs, merges and deliveries are under way loses nothing and doubles nothing. */
class CrashIT {
    private static final int CRASHES = 3;
    private static final int WRITES_BEFORE_CRASH = 6000;
    private static final int IN_FLIGHT = 128;
    private static final int COLOURS = 7;

    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicInteger incrementsAcknowledged = new AtomicInteger();
    private int sent;

    @Test
    void acknowledgedWritesSurviveInTableIndexesAndView(@TempDir Path directory) throws InterruptedException {
        for (int life = 0; life <= CRASHES; life++) {
            try (TestServer server = TestServer.start(directory, "--write-buffer-kb=64");
                    CqlSession session = server.connect("crash")) {
                if (life == 0) {
                    createSchema(session);
                } else {
                    checkSurvivors(session);
                }
                if (life < CRASHES) {
                    writeUntilKilled(server, session);
                }
            }
        }
    }

    private static void createSchema(CqlSession session) {
        session.execute("CREATE TABLE things (id int PRIMARY KEY, local int, global int)");
        session.execute("CREATE INDEX ON things (local)");
        session.execute("CREATE GLOBAL INDEX ON things (global)");
        session.execute("CREATE MATERIALIZED VIEW by_local AS SELECT * FROM things"
                + " WHERE local IS NOT NULL AND id IS NOT NULL PRIMARY KEY (local, id)");
        session.execute("CREATE TABLE tally (id int PRIMARY KEY, writes counter)");
    }

    private void writeUntilKilled(TestServer server, CqlSession session) throws InterruptedException {
        PreparedStatement insert = session.prepare("INSERT INTO things (id, local, global) VALUES (?, ?, ?)");
        PreparedStatement increment = session.prepare("UPDATE tally SET writes = writes + 1 WHERE id = 0");
        Semaphore room = new Semaphore(IN_FLIGHT);
        int before = acknowledged.size();
        for (int i = 0; i < WRITES_BEFORE_CRASH; i++) {
            int id = sent++;
            room.acquire(2);
            session.executeAsync(insert.bind(id, id % COLOURS, id % COLOURS))
                    .thenRun(() -> acknowledged.add(id))
                    .whenComplete((done, failure) -> room.release());
            session.executeAsync(increment.bind())
                    .thenRun(incrementsAcknowledged::incrementAndGet)
                    .whenComplete((done, failure) -> room.release());
        }
        server.process().kill();
        assertThat(room.tryAcquire(IN_FLIGHT, 2, TimeUnit.MINUTES)).isTrue();
        assertThat(acknowledged).hasSizeGreaterThanOrEqualTo(before + WRITES_BEFORE_CRASH - IN_FLIGHT);
    }

    private void checkSurvivors(CqlSession session) {
        Map<Integer, Integer> table = colours(session, "things");
        assertThat(table.keySet().containsAll(acknowledged))
                .as("every acknowledged row is there")
                .isTrue();
        assertThat(colours(session, "by_local")).isEqualTo(table);
        for (String column : new String[] {"local", "global"}) {
            Map<Integer, Integer> indexed = new HashMap<>();
            for (int colour = 0; colour < COLOURS; colour++) {
                indexed.putAll(colours(session, "things WHERE " + column + " = " + colour));
            }
            assertThat(indexed).as("through the %s index", column).isEqualTo(table);
        }
        long counted = session.execute("SELECT writes FROM tally").one().getLong(0);
        assertThat(counted).isBetween((long) incrementsAcknowledged.get(), (long) sent);
    }

    /** Throws if a row comes twice. */
    private static Map<Integer, Integer> colours(CqlSession session, String source) {
        return session.execute("SELECT id, local FROM " + source).all().stream()
                .collect(toMap(row -> row.getInt(0), row -> row.getInt(1)));
    }
}
