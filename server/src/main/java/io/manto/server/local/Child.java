package io.manto.server.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import io.manto.server.config.StartupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One process of a local cluster, which can be started again and again. Its output is added to a file. */
public final class Child {
    /** The last words of a broker's greeting, and the last line of a member's. */
    private static final Pattern READY = Pattern.compile("broker is ready|\nTry: ");

    private static final int MOST_REFUSALS = 3;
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

    /** Waits for the greeting of each, and starts again one that gives up, as any supervisor would. */
    public static void awaitReady(List<Child> children) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LocalCluster.PATIENCE);
        Multiset<Child> refusals = HashMultiset.create();
        List<Child> waiting = new ArrayList<>(children);
        while (!waiting.isEmpty()) {
            Thread.sleep(LocalCluster.POLL.toMillis());
            for (Child child : List.copyOf(waiting)) {
                if (READY.matcher(child.output()).find()) {
                    waiting.remove(child);
                } else if (refusals.count(child) == MOST_REFUSALS
                        || Instant.now().isAfter(deadline)) {
                    throw child.failureToStart();
                } else if (!child.isAlive()) {
                    refusals.add(child);
                    if (refusals.count(child) < MOST_REFUSALS) {
                        child.start();
                    }
                }
            }
        }
    }

    /** As {@code kill -9} does. */
    public synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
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
    private synchronized String output() throws IOException {
        return MoreFiles.asByteSource(log)
                .slice(logStart, Long.MAX_VALUE)
                .asCharSource(UTF_8)
                .read();
    }

    private StartupException failureToStart() throws IOException {
        List<String> lines = output().lines().toList();
        return new StartupException(name + " did not start. The end of " + log + ":\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size())));
    }

    private synchronized Process process() {
        return requireNonNull(process, "Not started");
    }
}
