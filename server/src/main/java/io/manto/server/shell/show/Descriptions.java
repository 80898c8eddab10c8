package io.manto.server.shell.show;

import io.manto.api.v1.Column;
import io.manto.api.v1.Row;
import io.manto.server.terminal.Style;
import java.util.List;

/** What DESCRIBE answers: statements that can be run again, or one name on each line. */
public final class Descriptions implements Results {
    private static final int KEYSPACE = 0;
    private static final int TYPE = 1;
    private static final int NAME = 2;
    private static final int STATEMENT = 3;

    private final Screen screen;
    private boolean first = true;

    public Descriptions(Screen screen) {
        this.screen = screen;
    }

    /** Those of DESCRIBE CLUSTER do not. */
    public static boolean fit(List<Column> columns) {
        return columns.get(KEYSPACE).getName().equals("keyspace_name");
    }

    @Override
    public void show(List<Row> page) {
        for (Row row : page) {
            if (row.getValuesCount() > STATEMENT) {
                screen.print(Highlighting.of(
                        (first ? "" : "\n") + row.getValues(STATEMENT).getText()));
            } else {
                boolean isKeyspace = row.getValues(TYPE).getText().equals("keyspace");
                screen.print(Style.PLAIN.line((isKeyspace ? "" : name(row, KEYSPACE) + ".") + name(row, NAME)));
            }
            first = false;
        }
    }

    /** It comes with any quotes that it needs. */
    private static String name(Row row, int column) {
        return row.getValues(column).getText();
    }
}
