package io.manto.cql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import io.manto.cql.parser.Continuations.Named;
import org.junit.jupiter.api.Test;

class ContinuationsTest {
    @Test
    void offersOnlyWhatTheGrammarAllows() {
        assertThat(Continuations.after("").keywords())
                .contains("SELECT", "EXPLAIN")
                .doesNotContain("FROM", "ADD");
        assertThat(Continuations.after("create global ").keywords()).containsExactly("CUSTOM", "INDEX");
        assertThat(Continuations.after("SELECT * FROM t WHERE (a = 1) ALLOW ").keywords())
                .containsExactly("FILTERING", "STALE");
        assertThat(Continuations.after("SELECT JSON ").keywords()).contains("DISTINCT");
    }

    @Test
    void tellsWhatANameWouldStandFor() {
        assertThat(Continuations.after("SELECT * FROM ").names()).containsExactly(Named.OBJECT);
        assertThat(Continuations.after("SELECT * FROM t WHERE ").names()).containsExactly(Named.PLAIN);
        assertThat(Continuations.after("CREATE TABLE t (a list<").names()).containsExactly(Named.TYPE);
    }

    @Test
    void offersNothingAfterAMistakeOrInAString() {
        for (String text : new String[] {"SELECT * FORM ", "SELECT * FROM t WHERE a = 'x "}) {
            assertThat(Continuations.after(text).keywords()).as(text).isEmpty();
            assertThat(Continuations.after(text).names()).as(text).isEmpty();
        }
    }
}
