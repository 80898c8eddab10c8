package io.manto.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.manto.server.local.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The built {@code manto} command, run as a user runs it. */
public final class MantoProcess implements AutoCloseable {
    static final String USUAL_HEAP = "-Xmx512m";

    private static final String QUICK_START = " -XX:TieredStopAtLevel=1";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path output;

    public MantoProcess(Path launcher, Map<String, String> environment, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(arguments);
        try {
            output = Files.createTempFile("manto", ".log");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("MANTO_"));
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().put("JAVA_OPTS", USUAL_HEAP + QUICK_START);
            builder.environment().putAll(environment);
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What this build has packaged, or the script that the property {@code manto.launcher} names. */
    public static Launcher launcher() {
        return new Launcher(
                Path.of(System.getProperty("manto.launcher", "src/main/dist/bin/manto")),
                Map.of("MANTO_LIB", "target/quarkus-app"));
    }

    public static MantoProcess start(List<String> arguments) {
        return start(USUAL_HEAP, arguments);
    }

    static MantoProcess start(String heap, List<String> arguments) {
        Map<String, String> environment = new HashMap<>(launcher().environment());
        environment.put("JAVA_OPTS", heap + QUICK_START);
        return new MantoProcess(launcher().script(), environment, arguments);
    }

    /** All that it has printed so far, on either stream. */
    public String output() {
        try {
            return Files.readString(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void awaitOutput(String text) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (process.isAlive() && !output().contains(text) && Instant.now().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
        assertThat(output()).contains(text);
    }

    public int awaitExit() {
        return process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    /** As Ctrl-C or a service manager does. */
    public void stop() {
        process.destroy();
        awaitExit();
    }

    /** As a long collection or a frozen machine does: its sockets stay open. */
    public void pause() {
        signal("-STOP");
    }

    public void resume() {
        signal("-CONT");
    }

    private void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill " + name + " " + process.pid()).start();
            assertThat(kill.onExit().join().exitValue()).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        kill();
        output.toFile().delete();
    }
}
