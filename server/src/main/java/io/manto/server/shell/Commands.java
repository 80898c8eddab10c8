package io.manto.server.shell;

import static io.manto.core.error.ErrorCode.INVALID;

import com.google.common.base.Ascii;
import io.manto.core.error.MantoException;
import io.manto.cql.parser.Lexeme;
import io.manto.server.shell.show.Screen;
import io.manto.server.terminal.Style;
import java.util.List;

/** Runs the commands that only say something or change a setting. */
record Commands(Session session, Screen screen, Settings settings) {
    private static final String HELP = """
            A statement ends with a semicolon, and may take several lines. Tab completes, Ctrl-R searches the
            history, and Ctrl-C cancels.

              DESCRIBE KEYSPACES;  USE name;  DESCRIBE TABLES;  DESCRIBE name;
              EXPLAIN ANALYZE SELECT ...;     SELECT * FROM system_views.indexes;
            """;

    void run(Command command, List<Lexeme> arguments) {
        switch (command) {
            case EXPAND ->
                settings.expand = Settings.Expand.valueOf(choice(command, arguments, settings.expand.name()));
            case PAGING -> screen.setPaging(isOn(command, arguments, screen.isPaging()));
            case TIMING -> settings.timing = isOn(command, arguments, settings.timing);
            case TRACING -> settings.tracing = isOn(command, arguments, settings.tracing);
            case SHOW -> show(arguments);
            case CLEAR -> screen.clear();
            case CONSISTENCY, SERIAL ->
                note("Nothing to set: at every level, a read sees all writes that were acknowledged before it.");
            case HISTORY -> note("Up and Down go through the history, and Ctrl-R searches it.");
            case COPY ->
                throw INVALID.exception("COPY is a command of cqlsh. Outside the shell, run 'manto import "
                        + "keyspace.table FILE' or 'manto export keyspace.table FILE'. Files from COPY TO load");
            case CAPTURE ->
                throw INVALID.exception("To keep results in a file, run: manto shell -e 'SELECT ...' > FILE");
            case LOGIN -> throw INVALID.exception("To log in as another role, run: manto shell --user ROLE");
            default -> help();
        }
    }

    private void help() {
        screen.print(Style.PLAIN.lines(HELP));
        Command.offered()
                .forEach(command ->
                        screen.print(Style.PLAIN.line("  %-19s %s".formatted(command.usage(), command.purpose()))));
    }

    private void show(List<Lexeme> arguments) {
        if (arguments.size() != 1 || Command.SHOW.choices().stream().noneMatch(arguments.get(0)::is)) {
            throw INVALID.exception(
                    "Usage: %s. To see the schema, use DESCRIBE KEYSPACES or DESCRIBE TABLES", Command.SHOW.usage());
        }
        screen.print(Style.PLAIN.line(session.describeServer()));
    }

    /** cqlsh's PAGING takes a number of rows, and here a page is a screenful. */
    private boolean isOn(Command command, List<Lexeme> arguments, boolean current) {
        boolean pageSize = command == Command.PAGING
                && arguments.size() == 1
                && arguments.get(0).kind() == Lexeme.Kind.CONSTANT;
        return pageSize || choice(command, arguments, current ? "ON" : "OFF").equals("ON");
    }

    /** With no argument, tells the current choice. */
    private String choice(Command command, List<Lexeme> arguments, String current) {
        String chosen = arguments.isEmpty()
                ? current
                : Ascii.toUpperCase(arguments.get(0).text());
        if (arguments.size() > 1 || !command.choices().contains(chosen)) {
            throw misuse(command);
        }
        if (arguments.isEmpty() || screen.isTerminal()) {
            note("%s is %s.".formatted(command, chosen));
        }
        return chosen;
    }

    static MantoException misuse(Command command) {
        return INVALID.exception("Usage: %s", command.usage());
    }

    private void note(String text) {
        screen.remark(Style.FAINT.line(text));
    }
}
