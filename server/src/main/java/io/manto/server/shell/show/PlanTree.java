package io.manto.server.shell.show;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.manto.api.v1.Column;
import io.manto.api.v1.Row;
import io.manto.api.v1.Value;
import io.manto.server.terminal.Style;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedStringBuilder;

/** The rows of EXPLAIN as a tree. */
public final class PlanTree implements Results {
    private static final long NO_PARENT = 0;

    private final Screen screen;
    private final List<String> columns;
    private final ListMultimap<Long, Row> children = ArrayListMultimap.create();

    public PlanTree(Screen screen, List<Column> columns) {
        this.screen = screen;
        this.columns = columns.stream().map(Column::getName).toList();
    }

    @Override
    public void show(List<Row> page) {
        page.forEach(step -> children.put(get(step, "parent").getInteger(), step));
    }

    @Override
    public String finish() {
        children.get(NO_PARENT).forEach(root -> draw(root, "", ""));
        return "";
    }

    /** The branch goes before the step's first line, and the trunk before all that follow. */
    private void draw(Row step, String branch, String trunk) {
        List<Row> below = children.get(get(step, "id").getInteger());
        String operator = get(step, "operator").getText();
        String margin = trunk + (below.isEmpty() ? "  " : "│ ");
        AttributedStringBuilder line = new AttributedStringBuilder()
                .append(Style.FAINT.line(branch))
                .append((operator.equals("Advice") ? Style.WARNING : Style.STRONG).line(operator))
                // A round's detail is its number, and has its own colon.
                .append(operator.equals("Round") ? "" : ":");
        for (String word : Splitter.on(' ').split(get(step, "detail").getText())) {
            append(line, Style.PLAIN, word, margin);
        }
        List<String> facts = facts(step);
        if (!facts.isEmpty()) {
            append(line, Style.CONSTANT, "[" + String.join("; ", facts) + "]", margin);
        }
        screen.print(line.toAttributedString());
        for (int i = 0; i < below.size(); i++) {
            boolean last = i == below.size() - 1;
            draw(below.get(i), trunk + (last ? "└─ " : "├─ "), trunk + (last ? "   " : "│  "));
        }
    }

    /** Wraps within the tree, where the terminal would wrap across it. */
    private void append(AttributedStringBuilder line, Style style, String words, String margin) {
        if (line.columnLength() + words.length() >= screen.width()) {
            screen.print(line.toAttributedString());
            line.setLength(0);
            line.append(Style.FAINT.line(margin));
        }
        line.append(style.line(" " + words));
    }

    private List<String> facts(Row step) {
        List<String> facts = new ArrayList<>();
        List<Value> shards = get(step, "shards").getList().getValuesList();
        if (!shards.isEmpty()) {
            facts.add(shards.stream()
                    .map(shard -> Long.toString(shard.getInteger()))
                    .collect(joining(", ", shards.size() == 1 ? "shard " : "shards ", "")));
        }
        if (get(step, "micros").hasInteger()) {
            facts.add(String.join(
                    ", ",
                    Amounts.count(get(step, "entries").getInteger(), "entry", "entries"),
                    Amounts.count(get(step, "rows").getInteger(), "row", "rows"),
                    Amounts.duration(get(step, "micros").getInteger())));
        }
        return facts;
    }

    private Value get(Row step, String column) {
        return step.getValues(columns.indexOf(column));
    }
}
