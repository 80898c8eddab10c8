package io.manto.server.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.manto.cql.parser.CqlParser;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console in a browser, on a server that needs a login. */
class ConsoleIT {
    private static final String PASSWORD = "s3cret: é";
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String EDITOR = "document.querySelector('.CodeMirror').CodeMirror";

    private static Browser browser;
    private static TestServer server;

    @BeforeAll
    static void logIn(@TempDir Path directory) throws IOException {
        browser = new Browser();
        server = TestServer.start(
                directory.resolve("data"),
                "--fsync=false",
                "--shards=4",
                "--admin-password-file=" + Files.writeString(directory.resolve("password"), PASSWORD));
        browser.open("http://127.0.0.1:" + server.httpPort());
        browser.click("[name=role]");
        browser.type("admin", Keys.TAB, "wrong", Keys.ENTER);
        browser.expect(
                "#login .error", texts -> texts.singleElement().asString().contains("password"));
        browser.type(PASSWORD, Keys.ENTER);
        browser.expect("#schema p", texts -> texts.containsExactly("No keyspaces yet."));

        browser.click("#example");
        browser.click("#run-all");
        browser.expect(".answer td", texts -> texts.containsExactly("1", "London", "ada@example.com"));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void openTheEditor() {
        browser.click("nav [href='#query']");
    }

    /** The browser also logs each statement and login that the server refuses. */
    @AfterEach
    void nothingWentWrongInThePage() {
        assertThat(browser.log()).allMatch(entry -> entry.matches(".*/v1/cql .* status of 40[01].*"));
    }

    @Test
    void onlyItsOwnFilesNeedNoLogin() throws Exception {
        assertThat(server.get("/").headers().firstValue("Content-Security-Policy"))
                .hasValueSatisfying(policy ->
                        assertThat(policy).startsWith("default-src 'none';").doesNotContain("unsafe", "*"));
        for (String path : List.of("/q/openapi", "/console/../q/openapi", "/console/%2e%2e/q/openapi")) {
            assertThat(server.get(path).statusCode()).as(path).isEqualTo(401);
        }
    }

    @Test
    void showsTextAsTextAndNumbersWithEveryDigit() {
        run("""
                CREATE TABLE exact (id bigint PRIMARY KEY, "%1$s" text, d decimal, v list<varint>, w text);
                INSERT INTO exact (id, "%1$s", d, v) VALUES (9007199254740993, '%1$s;', 1.10, [12345678901234567890123]);
                SELECT * FROM exact""".formatted(MARKUP));
        browser.expect(
                ".answer td",
                texts -> texts.containsExactly(
                        "9007199254740993", MARKUP + ";", "1.10", "[12345678901234567890123]", "null"));
        browser.click(".table .name[title=exact]");
        browser.expect("#schema .leaf .name", texts -> texts.contains("id", MARKUP));
        browser.expect("main img", texts -> texts.isEmpty());
    }

    @Test
    void turnsPages() {
        run(IntStream.range(0, 130)
                .mapToObj("INSERT INTO pages (p, n) VALUES (0, %d);"::formatted)
                .collect(joining(
                        "\n",
                        "CREATE TABLE pages (p int, n int, PRIMARY KEY (p, n)); BEGIN BATCH ",
                        "APPLY BATCH; SELECT n FROM pages;")));
        browser.expect(".answer td", texts -> texts.hasSize(100).endsWith("99"));
        browser.click(".pager button:last-child");
        browser.expect(".answer td", texts -> texts.hasSize(30).startsWith("100"));
        browser.click(".pager button:first-child");
        browser.expect(".answer td", texts -> texts.hasSize(100).startsWith("0"));
    }

    @Test
    void stopsAtAMistakeAndUnderlinesIt() {
        run("USE example;\nSELECT *\n  FORM users; DROP TABLE users;");
        browser.expect(".mistake", texts -> texts.containsExactly("FORM"));
        browser.expect(".answer", texts -> texts.hasSize(2).last().asString().contains("SYNTAX"));
    }

    @Test
    void completesKeywordsTablesAndColumns() {
        write("");
        complete("sel", "SELECT");
        complete(" * from example.u", "users");
        complete(" where em", "email");
        assertThat(browser.script("return " + EDITOR + ".getValue()"))
                .isEqualTo("SELECT * from example.users where email");
    }

    @Test
    @SuppressWarnings("unchecked")
    void knowsTheGrammarsKeywords() {
        List<String> known = (List<String>) browser.script("""
                const { RESERVED, UNRESERVED } = await import("/console/keywords.js");
                return [...RESERVED, ...UNRESERVED, "null"].map((word) => word.toUpperCase());""");
        assertThat(known).containsExactlyInAnyOrderElementsOf(CqlParser.keywords());
    }

    @Test
    void drawsAPlanWithTheShardsOfEachRound() {
        write("SELECT * FROM users WHERE email = 'rui@example.com'");
        browser.click("#explain:enabled");
        browser.expect(
                ".plan li li li li > .step strong", texts -> texts.containsExactly("Index value", "Round", "Round"));
        browser.expect(".plan li li li li .shard", texts -> texts.hasSize(2 * 4));
        browser.expect(".plan li li li li .shard.asked", texts -> texts.hasSize(2));
    }

    @Test
    void listsIndexesViewsAndSources() {
        run("""
                CREATE INDEX unused ON users (city);
                CREATE MATERIALIZED VIEW cities AS SELECT * FROM users WHERE city IS NOT NULL AND id IS NOT NULL
                    PRIMARY KEY (city, id);
                CREATE SOURCE signups FROM TOPIC 'signups' INTO users;""");
        browser.click("nav [href='#status']");
        browser.expect("#indexes td", texts -> texts.containsSubsequence("example.unused", "local", "ready"));
        browser.expect(
                "#indexes .advice", texts -> texts.anyMatch(text -> text.startsWith("No query has used unused")));
        browser.expect("#views td", texts -> texts.startsWith("example.cities", "users", "ready", "0"));
        browser.expect("#sources td", texts -> texts.startsWith("example.signups", "signups", "users"));
        browser.expect("#shards .badge", texts -> texts.hasSize(4).containsOnly("serving"));
    }

    @Test
    void plotsTheWritesThatItSees() {
        browser.click("nav [href='#activity']");
        browser.script("""
                const { execute } = await import("/console/api.js");
                window.load = setInterval(() => execute("DELETE FROM example.users WHERE id = 0"), 200);""");
        try {
            browser.expect(
                    "#writes strong", texts -> texts.singleElement().asString().matches("[0-9.]*[1-9][0-9.]*"));
            browser.expect(
                    "#write99 strong", texts -> texts.singleElement().asString().endsWith("s"));
            browser.expect("#activity-page canvas", texts -> texts.hasSize(2));
        } finally {
            browser.script("clearInterval(window.load)");
        }
    }

    @Test
    void storesNoPassword() {
        run("CREATE ROLE ada WITH PASSWORD = 's3cret'");
        browser.expect(
                ".answer",
                texts -> texts.singleElement().asString().contains("Done").doesNotContain("s3cret"));
        assertThat(browser.script("return JSON.stringify([sessionStorage, localStorage, document.cookie])"))
                .isEqualTo("[{},{},\"\"]");
    }

    private static void complete(String typed, String choice) {
        browser.type(typed);
        browser.expect(".CodeMirror-hint-active .name", texts -> texts.containsExactly(choice));
        browser.type(Keys.TAB);
    }

    private static void write(String cql) {
        browser.script(EDITOR + ".setValue(arguments[0]); " + EDITOR + ".focus()", cql);
    }

    private static void run(String cql) {
        write(cql);
        browser.click("#run-all:enabled");
        browser.expect("#stop", texts -> texts.isEmpty());
    }
}
