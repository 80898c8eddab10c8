package io.manto.server.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Rows of text in aligned columns. */
public final class TextTable {
    private final List<List<String>> lines = new ArrayList<>();
    private final int[] widths;

    public TextTable(List<String> header) {
        widths = new int[header.size()];
        add(header);
    }

    public void add(List<String> row) {
        lines.add(row);
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], row.get(column).length());
        }
    }

    /** The header, a rule, and the rows, each ending in a line break. */
    public String render() {
        StringJoiner rule = new StringJoiner("-+-", "-", "-\n");
        for (int width : widths) {
            rule.add("-".repeat(width));
        }
        StringBuilder text = new StringBuilder(render(lines.get(0))).append(rule);
        lines.subList(1, lines.size()).forEach(row -> text.append(render(row)));
        return text.toString();
    }

    private String render(List<String> row) {
        StringJoiner cells = new StringJoiner(" | ", " ", "");
        for (int column = 0; column < widths.length; column++) {
            cells.add(row.get(column)
                    + " ".repeat(widths[column] - row.get(column).length()));
        }
        return cells.toString().stripTrailing() + "\n";
    }
}
