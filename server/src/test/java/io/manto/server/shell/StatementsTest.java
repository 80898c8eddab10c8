package io.manto.server.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 1000})
    void cutsTheSameWhereverAReadEnds(int readSize) throws IOException {
        String script = """
                \ufeff-- a comment; with a semicolon
                USE a; /* ; */ SELECT 'x;
                y';
                EXPAND ON
                desc tables
                DESCRIBE TABLE
                  t;;
                BEGIN BATCH a; b; APPLY BATCH;
                SELECT 1
                """.replace("\n", "\r\n");
        assertThat(read(script, readSize))
                .containsExactly(
                        new Statement("USE a;", 2, 0),
                        new Statement("SELECT 'x;\ny';", 2, 15),
                        new Statement("EXPAND ON", 4, 0),
                        new Statement("desc tables", 5, 0),
                        new Statement("DESCRIBE TABLE\n  t;", 6, 0),
                        new Statement("BEGIN BATCH a; b; APPLY BATCH;", 8, 0),
                        new Statement("SELECT 1", 9, 0));
    }

    @Test
    void givesUpOnAStatementThatNeverEnds() {
        assertThatThrownBy(() -> read("USE a;\nSELECT 'x" + "y;\n".repeat(1_000_000), Integer.MAX_VALUE))
                .hasMessageContaining("Is a quote or semicolon missing?");
    }

    @Test
    void knowsWhenEnterEndsTheInput() {
        assertThat(List.of("", "-- hm", "SELECT 1; -- done", "help", "use shop", "USE a; exit"))
                .allMatch(Statements::isComplete);
        assertThat(List.of("SELECT 1", "SELECT ';", "BEGIN BATCH a;", "USE a; SELECT", "DESCRIBE TABLE", "/* ;"))
                .noneMatch(Statements::isComplete);
    }

    private static List<Statement> read(String script, int readSize) throws IOException {
        Reader slow = new StringReader(script) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(length, readSize));
            }
        };
        Statements statements = new Statements(slow);
        List<Statement> all = new ArrayList<>();
        for (Statement next = statements.next(); next != null; next = statements.next()) {
            all.add(next);
        }
        return all;
    }
}
