package io.manto.server.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
    private final TextTable table = new TextTable(List.of("name", "n"));

    @Test
    void alignsByTheWidthOnScreen() {
        table.alignRight(1);
        table.add(List.of("東京都", "1"));
        table.add(List.of("e\u0301", "200"));
        assertThat(table.render().lines())
                .containsExactly(" name   |   n", "--------+-----", " 東京都 |   1", " e\u0301      | 200");
    }

    @Test
    void spellsOutControlCharacters() {
        table.add(List.of("\033[2J\r\n\t\u009b\u202e\177$0", ""));
        assertThat(table.render().lines()).last().isEqualTo(" \\x1b[2J\\r\\n\\t\\x9b\\u202e\\x7f$0 |");
    }

    @Test
    void repeatsTheHeaderOnlyWhenAColumnGrows() {
        table.add(List.of("a", "1"));
        assertThat(table.drain()).hasSize(3);
        table.add(List.of("b", "2"));
        assertThat(table.drain()).hasSize(1);
        table.add(List.of("longer", "3"));
        assertThat(table.drain()).hasSize(3);
    }
}
