package io.manto.server.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import io.manto.server.config.StartupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One process of a local cluster, which can be started again and again. Its output is added to a file. */
public final class Child {
    /** The last words of a broker's greeting, and the last line of a member's. */
    private static final Pattern READY = Pattern.compile("broker is ready|\nTry: ");

    private static final int ATTEMPTS = 3;
    private static final int QUOTED_LINES = 10;
    private static final Duration GRACE = Duration.ofSeconds(20);

    private final String name;
    private final Path log;
    private final ProcessBuilder command;
    private @Nullable Process process;
    private long logStart;
    private boolean retired;

    Child(String name, Path directory, ProcessBuilder command) {
        this.name = name;
        this.log = directory.resolve(name + ".log");
        this.command = command.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    }

    public String name() {
        return name;
    }

    public synchronized void start() throws IOException {
        if (retired) {
            throw new StartupException("The cluster is stopping");
        }
        logStart = log.toFile().length();
        process = command.start();
    }

    public long pid() {
        return process().pid();
    }

    public boolean isAlive() {
        return process().isAlive();
    }

    /** Waits for its greeting. A start that finds Kafka too slow fails, so it gets a few. */
    public void awaitReady() throws IOException, InterruptedException {
        int attempt = 1;
        while (!READY.matcher(output()).find()) {
            if (isAlive()) {
                Thread.sleep(LocalCluster.POLL.toMillis());
            } else if (attempt++ < ATTEMPTS) {
                start();
            } else {
                throw new StartupException(name + " did not start. The end of " + log + ":\n" + lastLines());
            }
        }
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process().destroyForcibly().onExit().join();
    }

    /** Asks it to stop for good. The pipe stays open, since a child halts when that closes. */
    synchronized void retire() {
        retired = true;
        if (process != null) {
            process.toHandle().destroy();
        }
    }

    /** Kills it if it takes too long, which loses nothing that was acknowledged. */
    synchronized void awaitRetired() {
        if (process != null) {
            process.onExit()
                    .completeOnTimeout(process, GRACE.toSeconds(), TimeUnit.SECONDS)
                    .join();
            kill();
        }
    }

    /** What it has printed since it was last started. */
    public synchronized String output() throws IOException {
        return MoreFiles.asByteSource(log)
                .slice(logStart, Long.MAX_VALUE)
                .asCharSource(UTF_8)
                .read();
    }

    private String lastLines() throws IOException {
        List<String> lines = output().lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size()));
    }

    private synchronized Process process() {
        return requireNonNull(process, "Not started");
    }
}
