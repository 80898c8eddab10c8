package io.manto.server.shell;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import com.google.protobuf.ByteString;
import io.manto.api.v1.Column;
import io.manto.api.v1.ExecuteResponse;
import io.manto.api.v1.SchemaChange;
import io.manto.core.error.ErrorCode;
import io.manto.server.shell.show.Amounts;
import io.manto.server.shell.show.Descriptions;
import io.manto.server.shell.show.PlanTree;
import io.manto.server.shell.show.Results;
import io.manto.server.shell.show.RowTable;
import io.manto.server.shell.show.Screen;
import io.manto.server.terminal.Style;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs one CQL statement, and shows its answer a page at a time. */
final class Execution {
    private final Session session;
    private final Screen screen;
    private final Settings settings;
    private final Statement statement;
    /** Runs only while the server is asked, and not while the user reads. */
    private final Stopwatch waiting = Stopwatch.createUnstarted();

    Execution(Session session, Screen screen, Settings settings, Statement statement) {
        this.session = session;
        this.screen = screen;
        this.settings = settings;
        this.statement = statement;
    }

    void run() {
        ExecuteResponse first = fetch(statement.text(), ByteString.EMPTY, settings.tracing);
        if (first.getColumnsCount() > 0) {
            String summary = show(statement, first);
            if (!summary.isEmpty()) {
                screen.print(Style.FAINT.line("(" + summary + (settings.timing ? ", " + time() : "") + ")"));
            } else if (settings.timing) {
                screen.remark(Style.FAINT.line("(" + time() + ")"));
            }
        } else if (settings.timing || screen.isTerminal()) {
            screen.remark(Style.FAINT.line(outcome(first) + (settings.timing ? " (" + time() + ")" : "")));
        }
        if (!first.getTraceId().isEmpty()) {
            showTrace(first.getTraceId());
        }
    }

    /** Returns a count of the rows, if they were shown as such. */
    private String show(Statement source, ExecuteResponse first) {
        Results results = resultsOf(source, first.getColumnsList());
        ExecuteResponse page = first;
        results.show(page.getRowsList());
        while (!page.getPagingState().isEmpty()) {
            page = fetch(source.text(), page.getPagingState(), false);
            if (!page.getColumnsList().equals(first.getColumnsList())) {
                throw ErrorCode.INVALID.exception("The table's columns changed. Run the query again");
            }
            results.show(page.getRowsList());
        }
        return results.finish();
    }

    private Results resultsOf(Statement source, List<Column> columns) {
        if (source.startsWith("EXPLAIN")) {
            return new PlanTree(screen, columns);
        }
        if (source.startsWith("DESCRIBE", "DESC") && Descriptions.fit(columns)) {
            return new Descriptions(screen);
        }
        int widest =
                switch (settings.expand) {
                    case ON -> 0;
                    case OFF -> Integer.MAX_VALUE;
                    case AUTO -> screen.width();
                };
        return new RowTable(screen, columns, new ColumnTypes(session, source.text())::of, widest);
    }

    private ExecuteResponse fetch(String cql, ByteString pagingState, boolean trace) {
        waiting.start();
        ExecuteResponse page = session.execute(cql, pagingState, trace);
        waiting.stop();
        page.getWarningsList().forEach(warning -> screen.remark(Style.WARNING.lines("Warning: " + warning)));
        return page;
    }

    private void showTrace(String id) {
        String cql = "SELECT source_elapsed AS micros, activity FROM system_traces.events WHERE session_id = " + id;
        screen.print(Style.FAINT.lines("\nTrace " + id));
        show(new Statement(cql, 1, 0), fetch(cql, ByteString.EMPTY, false));
    }

    private String time() {
        return Amounts.duration(waiting.elapsed(TimeUnit.MICROSECONDS));
    }

    private static String outcome(ExecuteResponse response) {
        if (!response.hasSchemaChange()) {
            return "Done";
        }
        SchemaChange change = response.getSchemaChange();
        String name = change.getKeyspace() + (change.getName().isEmpty() ? "" : "." + change.getName());
        if (change.getChange().equals("UPDATED")) {
            return "Changed the schema of " + name;
        }
        return change.getChange().charAt(0)
                + Ascii.toLowerCase(change.getChange().substring(1)) + " " + name;
    }
}
