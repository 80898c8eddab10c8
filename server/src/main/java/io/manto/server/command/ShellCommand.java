package io.manto.server.command;

import io.manto.core.error.ErrorCode;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.shell.Shell;
import io.manto.server.shell.prompt.Prompt;
import io.manto.server.shell.show.Streams;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code manto shell}. */
@Command(
        name = "shell",
        description = "Run CQL at a prompt, or from a script.",
        footer = "%nWithout -e or -f, it reads standard input. It exits with 1 if a script's statement fails.")
final class ShellCommand implements Callable<Integer> {
    @ArgGroup
    private Input input = new Input();

    @Option(
            names = {"-k", "--keyspace"},
            paramLabel = "NAME",
            description = "Start with USE NAME.")
    private @Nullable String keyspace;

    @Option(names = "--keep-going", description = "Run the rest of a script after a statement fails.")
    private boolean keepGoing;

    @Option(
            names = "--history",
            paramLabel = "FILE",
            description = "Where the prompt keeps its history. Default: ~/.manto_history")
    private Path history = Path.of(System.getProperty("user.home"), ".manto_history");

    @Mixin
    private ClientOptions server = new ClientOptions();

    static final class Input {
        @Option(
                names = {"-e", "--execute"},
                paramLabel = "CQL",
                description = "Run these statements.")
        private @Nullable String text;

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "Run this UTF-8 script.")
        private @Nullable Path file;
    }

    @Override
    public Integer call() throws IOException {
        try (Client client = server.connect()) {
            Optional<Prompt> terminal = input.text == null && input.file == null ? Prompt.open() : Optional.empty();
            if (terminal.isEmpty()) {
                return runScript(new Shell(client, keyspace, new Streams(), keepGoing))
                        ? ExitCode.OK
                        : ExitCode.SOFTWARE;
            }
            try (Prompt prompt = terminal.get()) {
                prompt.converse(new Shell(client, keyspace, prompt.screen(), keepGoing), history);
                return ExitCode.OK;
            }
        } catch (CancellationException e) {
            throw ErrorCode.UNAVAILABLE.exception("%s", e.getMessage());
        }
    }

    private boolean runScript(Shell shell) {
        if (input.text != null) {
            // Java puts this character in place of each byte of an argument that it cannot decode.
            if (input.text.contains("\ufffd")) {
                throw ErrorCode.INVALID.exception(
                        "The text after -e is not in this locale's encoding. Use -f, which reads UTF-8");
            }
            return shell.run(new StringReader(input.text), null);
        }
        return (input.file == null || input.file.toString().equals("-"))
                ? shell.run(System.in, "stdin")
                : shell.run(input.file);
    }
}
