package io.manto.server.terminal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;

/** Rows of any text in aligned columns, by the width that each character has in a terminal. */
public final class TextTable {
    /** A wider cell sticks out, so that one huge value does not pad every row. */
    private static final int MOST_ALIGNED_WIDTH = 200;

    private static final AttributedString BAR = Style.FAINT.line(" |");

    private final List<AttributedString> header;
    private final List<List<AttributedString>> rows = new ArrayList<>();
    private final int[] widths;
    private final BitSet rightAligned = new BitSet();
    private int widthOfLastHeader = -1;

    public TextTable(List<String> header) {
        this.header = header.stream().map(Style.STRONG::line).toList();
        widths = new int[header.size()];
        widen(this.header);
    }

    public void alignRight(int column) {
        rightAligned.set(column);
    }

    public void add(List<String> row) {
        addStyled(row.stream().map(Style.PLAIN::line).toList());
    }

    /** The cells come from {@link Style#line}. */
    public void addStyled(List<AttributedString> row) {
        rows.add(row);
        widen(row);
    }

    public int width() {
        return Arrays.stream(widths).map(width -> width + 3).sum() - 1;
    }

    /** The header, a rule, and the rows, each ending in a line break. */
    public String render() {
        return drain().stream().map(line -> line + "\n").collect(joining());
    }

    /** The lines of the rows added since the last call. The header comes first, and again when a column has grown. */
    public List<AttributedString> drain() {
        List<AttributedString> lines = new ArrayList<>();
        if (widthOfLastHeader != width()) {
            widthOfLastHeader = width();
            lines.add(align(header));
            lines.add(
                    Style.FAINT.line(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "-", "-"))));
        }
        rows.forEach(row -> lines.add(align(row)));
        rows.clear();
        return lines;
    }

    private void widen(List<AttributedString> row) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], Math.min(row.get(column).columnLength(), MOST_ALIGNED_WIDTH));
        }
    }

    private AttributedString align(List<AttributedString> row) {
        AttributedStringBuilder line = new AttributedStringBuilder();
        for (int column = 0; column < widths.length; column++) {
            AttributedString cell = row.get(column);
            String padding = " ".repeat(Math.max(0, widths[column] - cell.columnLength()));
            boolean right = rightAligned.get(column);
            if (column < widths.length - 1) {
                line.append(right ? " " + padding : " ")
                        .append(cell)
                        .append(right ? "" : padding)
                        .append(BAR);
            } else if (cell.length() > 0) {
                line.append(right ? " " + padding : " ").append(cell);
            }
        }
        return line.toAttributedString();
    }
}
