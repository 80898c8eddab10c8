package io.manto.server.shell;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.manto.server.shell.Workplace.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell on a real server: in this process, as a command, and in a terminal. */
class ShellIT {
    private static final String TMUX = "tmux -u -f /dev/null -S socket ";

    @TempDir
    private static Path folder;

    private static Workplace user;

    @BeforeAll
    static void start() throws IOException {
        user = new Workplace(folder);
        String rows = IntStream.range(0, 1500)
                .mapToObj("INSERT INTO numbers (p, number) VALUES (0, %d);"::formatted)
                .collect(joining("\n"));
        assertThat(user.type("""
                        CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
                        USE ks;
                        CREATE TABLE numbers (p int, number int, PRIMARY KEY (p, number));
                        BEGIN UNLOGGED BATCH %s APPLY BATCH;
                        """.formatted(rows))).isEmpty();
    }

    @AfterAll
    static void stop() {
        user.close();
    }

    @Test
    void showsValuesAsCqlWritesThem() {
        assertThat(user.type("""
                        CREATE TYPE spot (z float, "A" frozen<set<text>>);
                        CREATE TABLE kinds (id varint PRIMARY KEY, at list<frozen<spot>>, d decimal, t text, u text);
                        INSERT INTO kinds (id, at, d, t)
                            VALUES (12345678901234567890123, [{z: 0.1, "A": {'it''s'}}], 1.50, 'a\033[2J\nb');
                        EXPAND ON
                        SELECT id, at, d, t, u FROM ks.kinds;
                        EXPAND AUTO
                        """)).isEqualTo("""
                        @ Row 1
                         id | 12345678901234567890123
                         at | [{z: 0.1, "A": {'it''s'}}]
                         d  | 1.50
                         t  | a\\x1b[2J\\nb
                         u  | null
                        (1 row)
                        """);
    }

    @Test
    void showsEveryPage() {
        assertThat(user.type("SELECT number FROM numbers").lines())
                .hasSize(1503)
                .endsWith("   1499", "(1,500 rows)");
    }

    @Test
    void describesInStatementsThatRunAgain() {
        user.type("CREATE TABLE \"Odd\" (\"a b\" int PRIMARY KEY) WITH comment = 'x; y'");
        String description = user.type("DESCRIBE \"Odd\"");
        assertThat(description).startsWith("CREATE TABLE ks.\"Odd\" (\n");
        assertThat(user.type("DROP TABLE \"Odd\";" + description + "DESC \"Odd\""))
                .isEqualTo(description);
        assertThat(user.type("DESC TABLES").lines()).contains("ks.\"Odd\"", "ks.numbers");
    }

    @Test
    void keepsControlCharactersAndPasswordsOutOfErrors() {
        assertThat(user.type("SELECT \"\033]0;x\007\" FROM numbers"))
                .startsWith("INVALID: ")
                .contains("\\x1b]0;x\\x07");
        assertThat(user.type("CREATE ROLE r WITH PASSWORD 's3cret'"))
                .startsWith("SYNTAX at line 1, column 29")
                .doesNotContain("s3cret");
    }

    @Test
    void answersTheHabitsOfCqlsh() {
        assertThat(user.type("CONSISTENCY QUORUM\nPAGING 50\nSHOW VERSION\nCOPY numbers TO 'x.csv';"))
                .containsSubsequence("at every level", "Connected to Manto", "manto export keyspace.table FILE");
        assertThat(user.type("TRACING ON\nSELECT count(*) FROM numbers;\nTRACING OFF"))
                .containsSubsequence("Warning: ", "1500", "Trace ", "activity");
    }

    @Test
    void stopsAScriptThatSourcesItself() throws IOException {
        Path script = folder.resolve("again.cql");
        String source = "SOURCE '%s';".formatted(script);
        Files.writeString(script, source);
        assertThat(user.type(source)).endsWith("Scripts are nested more than 16 deep\n");
    }

    @Test
    void stopsAFileAtItsFirstMistakeAndPointsThere() throws IOException {
        Files.writeString(
                folder.resolve("saved.cql"), "\ufeffUSE ks;\r\n\r\nSELECT *\r\n\tFORM t;\r\nDESC TABLES;\r\n");
        assertThat(user.bash("./manto shell -f saved.cql")).isEqualTo(new Outcome(1, """
                saved.cql:4:2: SYNTAX: mismatched input 'FORM' expecting FROM
                   FORM t;
                   ^
                """));
    }

    @Test
    void runsPipedInputAndKeepsOnlyResultsOnStandardOutput() {
        assertThat(user.bash("echo 'SELECT count(*) FROM numbers' | ./manto shell -k ks 2>/dev/null"))
                .isEqualTo(new Outcome(0, " count\n-------\n  1500\n(1 row)\n"));
    }

    @Test
    void keepsGoingIfAskedAndStillFails() {
        Outcome outcome = user.bash("./manto shell --keep-going -e 'USE nothing; DESC KEYSPACES'");
        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.output()).containsSubsequence("INVALID: ", "system_schema");
    }

    @Test
    void completesPagesAndRemembersInATerminal() throws IOException {
        user.assumeInstalled("tmux");
        user.bash(TMUX + "new -d -x 100 -y 20 './manto shell -k ks --history history; echo Exit $?; read'");
        try {
            press("", "manto:ks>");
            press("'sel' Tab '* fr' Tab 'numb' Tab", "select * from numbers");
            press("Enter 'where n' Tab", "... where number");
            press("'> 3 and p = 0; ' Enter", "-- More");
            press("Space", "     30");
            press("C-c", "Stopped.\nmanto:ks>");
            press("\"alter role r with password = 's3cret'; \" Enter", "UNAUTHORIZED");
            press("'exit' Enter", "Exit 0");
        } finally {
            user.bash(TMUX + "kill-server");
        }
        Path history = folder.resolve("history");
        assertThat(history).content().contains("where number > 3").doesNotContain("s3cret");
        assertThat(Files.getPosixFilePermissions(history)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    private static void press(String keys, String expected) {
        user.bash(TMUX + "send-keys " + keys);
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() ->
                        assertThat(user.bash(TMUX + "capture-pane -p").output()).contains(expected));
    }
}
