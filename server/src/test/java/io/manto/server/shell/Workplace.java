package io.manto.server.shell;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.shell.show.Screen;
import io.manto.server.testing.MantoProcess;
import io.manto.server.testing.TestServer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.utils.AttributedString;
import picocli.CommandLine;

/** What a user has: a server, a shell that is open on it, and a folder in which {@code ./manto} reaches it. */
final class Workplace implements AutoCloseable, Screen {
    private final Path folder;
    private final TestServer server;
    private final Client client;
    private final Shell shell;
    private final StringBuilder shown = new StringBuilder();

    record Outcome(int exitCode, String output) {}

    Workplace(Path folder) throws IOException {
        this.folder = folder;
        Path launcher = Path.of(System.getProperty("manto.launcher", "src/main/dist/bin/manto"));
        Files.createSymbolicLink(folder.resolve("manto"), launcher.toAbsolutePath());
        server = TestServer.start(folder.resolve("data"), "--fsync=false");
        client =
                CommandLine.populateCommand(new ClientOptions(), "--url", url()).connect();
        shell = new Shell(client, null, this, false);
    }

    TestServer server() {
        return server;
    }

    Session session() {
        return shell.session();
    }

    /** All that the open shell shows for the statements. */
    String type(String statements) {
        shown.setLength(0);
        shell.run(new StringReader(statements), null);
        return shown.toString();
    }

    Outcome bash(String script) {
        Map<String, String> environment = Map.of(
                "FOLDER", folder.toString(),
                "MANTO_LIB", Path.of("target/quarkus-app").toAbsolutePath().toString(),
                "MANTO_URL", url());
        List<String> arguments = List.of("-ec", "cd \"$FOLDER\"\n" + script);
        try (MantoProcess process = new MantoProcess(Path.of("bash"), environment, arguments)) {
            return new Outcome(process.awaitExit(), process.output());
        }
    }

    void assumeInstalled(String program) {
        assumeTrue(bash("command -v " + program).exitCode() == 0, program + " is not installed");
    }

    @Override
    public void print(AttributedString result) {
        shown.append(result).append('\n');
    }

    @Override
    public void remark(AttributedString remark) {
        print(remark);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        client.close();
        server.close();
    }

    private String url() {
        return "http://127.0.0.1:" + server.httpPort();
    }
}
