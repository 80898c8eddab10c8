package io.manto.server.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.datastax.oss.driver.api.core.CqlSession;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every script against the real server, in each shape that sends rows down different paths. */
class CasesIT {
    private static final Path CASES = Path.of("src/test/resources/cases");
    /** Scripts run side by side, which overlaps their sleeps and mixes one's DDL with another's queries. */
    private static final int SCRIPTS_AT_ONCE = 4;

    @TempDir
    Path directory;

    @TestFactory
    Stream<DynamicTest> oneShard() throws IOException {
        return runScripts("--shards=1");
    }

    @TestFactory
    Stream<DynamicTest> eightShards() throws IOException {
        return runScripts("--shards=8", "--fsync=false");
    }

    @TestFactory
    Stream<DynamicTest> rowsInMergedRuns() throws IOException {
        return runScripts("--write-buffer-kb=1", "--fsync=false");
    }

    private Stream<DynamicTest> runScripts(String... options) throws IOException {
        List<Path> files = files();
        TestServer server = TestServer.start(directory, options);
        ExecutorService workers = Executors.newFixedThreadPool(SCRIPTS_AT_ONCE);
        List<DynamicTest> tests = new ArrayList<>();
        for (Path file : files) {
            String keyspace = "cases_" + (1000 + tests.size());
            Future<List<String>> failures = workers.submit(() -> run(server, keyspace, Script.read(file)));
            tests.add(dynamicTest(
                    CASES.relativize(file).toString(),
                    () -> assertThat(failures.get()).isEmpty()));
        }
        tests.add(dynamicTest(
                "the server logged no error",
                () -> assertThat(server.process().output()).doesNotContain(" ERROR ")));
        return tests.stream().onClose(() -> {
            workers.shutdownNow();
            server.close();
        });
    }

    private static List<String> run(TestServer server, String keyspace, Script script) {
        try (CqlSession session = server.connect(keyspace)) {
            List<String> failures = new ScriptRun(session, keyspace).run(script);
            session.execute("DROP KEYSPACE IF EXISTS " + keyspace);
            return failures;
        }
    }

    /** The property {@code cases} narrows the run to the paths that contain it. */
    private static List<Path> files() throws IOException {
        String wanted = System.getProperty("cases", "");
        try (Stream<Path> tree = Files.walk(CASES)) {
            List<Path> files = tree.filter(file ->
                            file.toString().endsWith(".cql") && file.toString().contains(wanted))
                    .sorted()
                    .toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }
}
