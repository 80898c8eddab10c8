package io.manto.server.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.manto.server.config.ServeOptions;
import io.manto.server.demo.Tour;
import io.manto.server.instance.Instance;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** {@code manto demo}. */
@Command(name = "demo", description = "Tour indexes and views on 100,000 rows, in a throwaway instance.")
final class DemoCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        Path directory = Files.createTempDirectory("manto-demo");
        Instance instance = start(directory);
        // The hook runs after Ctrl-C as well as at the end.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            instance.close();
            delete(directory);
        }));
        new Tour(instance.engine(), new PrintWriter(System.out, true, UTF_8)).run();
        return ExitCode.OK;
    }

    private static Instance start(Path directory) {
        try {
            return Instance.start(
                    ServeOptions.parse("--data-dir=" + directory, "--cql-port=0", "--http-port=0", "--kafka-port=0"));
        } catch (RuntimeException e) {
            delete(directory);
            throw e;
        }
    }

    private static void delete(Path directory) {
        try {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
