package io.manto.server.shell;

import com.google.common.base.Ascii;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the shell answers itself: its own commands, and those that users of cqlsh will try. */
public enum Command {
    HELP("", "Show this"),
    EXIT("", "Leave. So do QUIT and Ctrl-D"),
    SOURCE("'file'", "Run a script"),
    EXPAND("ON|OFF|AUTO", "Show a row as one line for each column. AUTO does when a table is too wide"),
    PAGING("ON|OFF", "Wait after each screenful"),
    TIMING("ON|OFF", "Show how long each statement took"),
    TRACING("ON|OFF", "Show the trace of each statement"),
    SHOW("VERSION|HOST", "Show what the shell is connected to"),
    CLEAR("", "Clear the screen"),
    CAPTURE,
    CONSISTENCY,
    COPY,
    HISTORY,
    LOGIN,
    SERIAL;

    private static final Pattern FIRST_WORD = Pattern.compile("[\\w\\\\?]+");
    private static final Map<String, Command> OTHER_NAMES =
            Map.of("?", HELP, "\\?", HELP, "\\h", HELP, "quit", EXIT, "\\q", EXIT, "cls", CLEAR);

    private final String argument;
    private final String purpose;

    Command(String argument, String purpose) {
        this.argument = argument;
        this.purpose = purpose;
    }

    /** One that is answered only with advice. */
    Command() {
        this("", "");
    }

    /** The command that the text starts with. No CQL statement starts with one. */
    public static Optional<Command> startOf(String text) {
        Matcher word = FIRST_WORD.matcher(text);
        if (!word.lookingAt()) {
            return Optional.empty();
        }
        return Arrays.stream(values())
                .filter(command -> command.name().equalsIgnoreCase(word.group()))
                .findFirst()
                .or(() -> Optional.ofNullable(OTHER_NAMES.get(Ascii.toLowerCase(word.group()))));
    }

    public static List<Command> offered() {
        return Arrays.stream(values())
                .filter(command -> !command.purpose.isEmpty())
                .toList();
    }

    /** The words that may follow it. */
    public List<String> choices() {
        return argument.contains("|") ? List.of(argument.split("\\|")) : List.of();
    }

    String usage() {
        return (name() + " " + argument).strip();
    }

    String purpose() {
        return purpose;
    }
}
