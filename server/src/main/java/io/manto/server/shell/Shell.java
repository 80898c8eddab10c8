package io.manto.server.shell;

import static io.manto.core.error.ErrorCode.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.ByteString;
import io.manto.core.error.MantoException;
import io.manto.cql.parser.Lexeme;
import io.manto.server.client.Client;
import io.manto.server.shell.show.Screen;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements and commands in order. A statement's failure is shown, and makes the run return false. Input that
 * cannot be read is thrown as a {@link MantoException}, and Ctrl-C as a {@code CancellationException}.
 */
public final class Shell {
    private static final int MOST_NESTED_SCRIPTS = 16;

    private final Session session;
    private final Screen screen;
    private final boolean keepGoing;
    private final Settings settings = new Settings();
    private int depth;
    private boolean exited;

    /** The keyspace is spelled as in USE. Unless it is to keep going, a run stops at its first failure. */
    public Shell(Client client, @Nullable String keyspace, Screen screen, boolean keepGoing) {
        this.session = new Session(client);
        this.screen = screen;
        this.keepGoing = keepGoing;
        settings.timing = screen.isTerminal();
        if (keyspace != null) {
            session.execute("USE " + keyspace, ByteString.EMPTY, false);
        }
    }

    public Session session() {
        return session;
    }

    public boolean hasExited() {
        return exited;
    }

    public boolean run(Path script) {
        try (InputStream input = Files.newInputStream(script)) {
            return run(input, script.toString());
        } catch (IOException e) {
            throw unreadable(script.toString(), e);
        }
    }

    public boolean run(InputStream script, String origin) {
        return run(new InputStreamReader(script, UTF_8.newDecoder()), origin);
    }

    /** Errors name the origin, if there is one. */
    @CanIgnoreReturnValue
    public boolean run(Reader input, @Nullable String origin) {
        Statements statements = new Statements(input);
        boolean succeeded = true;
        depth++;
        try {
            while (!exited && (succeeded || keepGoing)) {
                Statement statement = statements.next();
                if (statement == null) {
                    break;
                }
                succeeded &= run(statement, origin);
            }
            return succeeded;
        } catch (IOException e) {
            throw unreadable(String.valueOf(origin), e);
        } finally {
            depth--;
        }
    }

    private boolean run(Statement statement, @Nullable String origin) {
        try {
            Optional<Command> command = Command.startOf(statement.text());
            if (command.isPresent()) {
                return run(command.get(), statement);
            }
            new Execution(session, screen, settings, statement).run();
            return true;
        } catch (MantoException e) {
            ErrorReport.show(screen, e, statement, origin);
            return false;
        } finally {
            screen.flush();
        }
    }

    private boolean run(Command command, Statement statement) {
        List<Lexeme> arguments = Lexeme.of(statement.text()).stream()
                .skip(1)
                .filter(word -> !word.is(";"))
                .toList();
        if (command == Command.SOURCE) {
            return source(arguments);
        }
        if (command == Command.EXIT) {
            exited = true;
        } else {
            new Commands(session, screen, settings).run(command, arguments);
        }
        return true;
    }

    private boolean source(List<Lexeme> arguments) {
        if (arguments.size() != 1 || arguments.get(0).kind() != Lexeme.Kind.STRING) {
            throw Commands.misuse(Command.SOURCE);
        }
        if (depth > MOST_NESTED_SCRIPTS) {
            throw INVALID.exception("Scripts are nested more than %d deep", MOST_NESTED_SCRIPTS);
        }
        String name = arguments.get(0).meaning();
        try {
            return run(
                    name.startsWith("~/")
                            ? Path.of(System.getProperty("user.home"), name.substring(2))
                            : Path.of(name));
        } catch (InvalidPathException e) {
            throw INVALID.exception("Cannot read %s: %s", name, e.getReason());
        }
    }

    private static MantoException unreadable(String origin, IOException failure) {
        if (failure instanceof CharacterCodingException) {
            return INVALID.exception("Stopped reading %s, since it is not UTF-8. Save it as UTF-8", origin);
        }
        if (failure instanceof NoSuchFileException) {
            return INVALID.exception("Cannot read %s: there is no such file", origin);
        }
        String cause = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
        return INVALID.exception("Cannot read %s: %s", origin, cause);
    }
}
