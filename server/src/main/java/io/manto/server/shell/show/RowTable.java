package io.manto.server.shell.show;

import io.manto.api.v1.Column;
import io.manto.api.v1.Row;
import io.manto.core.type.CqlType;
import io.manto.core.type.ScalarType;
import io.manto.core.type.ValueText;
import io.manto.gateway.grpc.ValueReader;
import io.manto.server.terminal.Style;
import io.manto.server.terminal.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;

/** Rows as a table or, once that is too wide, each as a line for every column. */
public final class RowTable implements Results {
    private static final AttributedString NULL = Style.FAINT.line("null");

    private final Screen screen;
    private final List<AttributedString> names;
    private final List<CqlType> types;
    private final int widest;
    private final TextTable table;
    private long count;

    public RowTable(Screen screen, List<Column> columns, Function<Column, CqlType> typeOf, int widest) {
        this.screen = screen;
        this.widest = widest;
        names = columns.stream()
                .map(column -> Style.STRONG.line(column.getName()))
                .toList();
        types = columns.stream().map(typeOf).toList();
        table = new TextTable(columns.stream().map(Column::getName).toList());
        for (int column = 0; column < types.size(); column++) {
            if (types.get(column) instanceof ScalarType scalar && scalar.isNumber()) {
                table.alignRight(column);
            }
        }
    }

    @Override
    public void show(List<Row> page) {
        if (page.isEmpty()) {
            return;
        }
        List<List<AttributedString>> rows = page.stream().map(this::cells).toList();
        rows.forEach(table::addStyled);
        List<AttributedString> lines = table.drain();
        if (table.width() <= widest) {
            lines.forEach(screen::print);
            count += rows.size();
        } else {
            rows.forEach(row -> expand(++count, row));
        }
    }

    @Override
    public String finish() {
        if (count == 0 && table.width() <= widest) {
            table.drain().forEach(screen::print);
        }
        return Amounts.count(count, "row", "rows");
    }

    private List<AttributedString> cells(Row row) {
        List<AttributedString> cells = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            byte[] value = ValueReader.read(types.get(column), row.getValues(column));
            cells.add(value == null ? NULL : Style.PLAIN.line(ValueText.toPlainText(types.get(column), value)));
        }
        return cells;
    }

    private void expand(long number, List<AttributedString> row) {
        int width =
                names.stream().mapToInt(AttributedString::columnLength).max().orElse(0);
        screen.print(Style.FAINT.line("@ Row " + number));
        for (int column = 0; column < names.size(); column++) {
            AttributedString name = names.get(column);
            screen.print(new AttributedStringBuilder()
                    .append(" ")
                    .append(name)
                    .append(Style.FAINT.line(" ".repeat(width - name.columnLength()) + " | "))
                    .append(row.get(column))
                    .toAttributedString());
        }
    }
}
