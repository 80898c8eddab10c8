package io.manto.server.shell.prompt;

import io.manto.core.error.MantoException;
import io.manto.core.type.Identifiers;
import io.manto.server.shell.Shell;
import io.manto.server.shell.show.Highlighting;
import io.manto.server.shell.show.Screen;
import io.manto.server.terminal.Printable;
import io.manto.server.terminal.Style;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;

/** Reads statements from a person, until EXIT or Ctrl-D. */
public final class Prompt implements AutoCloseable {
    private static final int HISTORY_ENTRIES = 2000;

    private final Terminal terminal;
    private final Pager screen;

    private Prompt(Terminal terminal) {
        this.terminal = terminal;
        this.screen = new Pager(terminal);
    }

    /** Empty unless both standard input and output are a terminal. */
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal in Java 17 and 25.
    public static Optional<Prompt> open() throws IOException {
        return System.console() == null
                ? Optional.empty()
                : Optional.of(new Prompt(TerminalBuilder.builder()
                        .system(true)
                        .dumb(true)
                        .graphemeCluster(false)
                        .build()));
    }

    public Screen screen() {
        return screen;
    }

    public void converse(Shell shell, Path history) {
        screen.print(Style.PLAIN.line(shell.session().describeServer()));
        screen.print(Style.FAINT.line("End a statement with a semicolon. Tab completes, and HELP tells more."));
        LineReader reader = reader(shell, history);
        Thread main = Thread.currentThread();
        terminal.handle(Terminal.Signal.INT, signal -> main.interrupt());
        while (!shell.hasExited()) {
            try {
                // A Ctrl-C that came as the last statement ended has nothing left to cancel.
                Thread.interrupted();
                String typed = reader.readLine(prompt(shell.session().keyspace()));
                screen.startPage();
                shell.run(new StringReader(typed), null);
            } catch (UserInterruptException abandoned) {
                // Ctrl-C at the prompt drops what was typed.
            } catch (CancellationException | MantoException e) {
                screen.remark(Style.WARNING.line(String.valueOf(e.getMessage())));
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    private LineReader reader(Shell shell, Path history) {
        LineReaderBuilder reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new PromptParser())
                .completer(new Completion(new SchemaNames(shell.session())))
                .highlighter((unused, text) -> highlight(text))
                .history(new PrivateHistory())
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P ... ")
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false);
        try {
            reader.variable(LineReader.HISTORY_FILE, PrivateHistory.create(history));
        } catch (IOException e) {
            screen.remark(Style.WARNING.line("The history will not be kept: " + history + " cannot be written."));
        }
        return reader.build();
    }

    private AttributedString highlight(String typed) {
        AttributedString coloured = Highlighting.of(typed.replace("\t", "    "));
        return screen.hasColours() ? coloured : new AttributedString(coloured.toString());
    }

    /** To JLine, a percent sign in a prompt starts a placeholder. */
    private String prompt(String keyspace) {
        String name = keyspace.isEmpty() ? "" : ":" + Printable.line(Identifiers.quoteIfNeeded(keyspace));
        return screen.toAnsi(Style.STRONG.line("manto" + name.replace("%", "%%") + ">")) + " ";
    }
}
