package io.manto.server.client;

import static io.manto.core.error.ErrorCode.UNAUTHENTICATED;

import java.io.IOException;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Asks for a password at the terminal. Unlike Java's own console, it works while the output goes to a file or a pipe. */
final class PasswordPrompt {
    private static final char NO_ECHO = '\0';

    private PasswordPrompt() {}

    static String ask(String role) {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(false)
                .nativeSignals(false)
                .graphemeCluster(false)
                .build()) {
            return LineReaderBuilder.builder()
                    .terminal(terminal)
                    .build()
                    .readLine("Password for " + role + ": ", NO_ECHO);
        } catch (EndOfFileException | UserInterruptException e) {
            throw UNAUTHENTICATED.exception("No password was given");
        } catch (IOException | IllegalStateException e) {
            throw UNAUTHENTICATED.exception(
                    "--user needs a password, and the input is not a terminal: give --password-file, or set MANTO_PASSWORD");
        }
    }
}
