package io.manto.benchmarks.server;

import static com.google.common.io.Files.fileTraverser;

import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.manto.benchmarks.client.Endpoint;
import io.manto.benchmarks.client.Wire;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database in a temporary directory of its own, which goes when it is closed. */
public abstract class Server implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration REST = Duration.ofSeconds(5);

    private final Path directory = Files.createTempDirectory("manto-benchmark");
    private final Endpoint endpoint = new Endpoint(freePort(), freePort(), freePort());
    private @Nullable Process process;

    Server() throws IOException {}

    public abstract String name();

    abstract ProcessBuilder command() throws IOException;

    /** Where its tables and indexes are, without its log. */
    abstract Path tableDirectory();

    /** Returns once the indexes of new, empty tables can be queried. */
    public void awaitIndexes() throws InterruptedException {}

    /** Gives the time until it answered a query. */
    public Duration start() throws IOException, InterruptedException {
        ProcessBuilder command = command()
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile());
        Instant start = Instant.now();
        process = command.start();
        while (!answers()) {
            if (!process().isAlive() || Instant.now().isAfter(start.plus(START_LIMIT))) {
                throw new IOException(name() + " did not start:\n" + output());
            }
            Thread.sleep(50);
        }
        return Duration.between(start, Instant.now());
    }

    String output() throws IOException {
        return Files.readString(directory.resolve("output"));
    }

    boolean answers() throws IOException {
        try (Wire wire = new Wire(endpoint)) {
            wire.run("SELECT key FROM system.local");
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public void stop() throws InterruptedException {
        process().destroy();
        process().waitFor();
    }

    public void kill() {
        processes().forEach(ProcessHandle::destroyForcibly);
        process().onExit().join();
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** Its own, and those that it has started. */
    public Set<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process().toHandle()), process().descendants())
                .collect(Collectors.toSet());
    }

    public Duration cpu() {
        return processes().stream()
                .map(each -> each.info().totalCpuDuration().orElseThrow())
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** Resident memory without mapped files, as Linux reports it. */
    public long residentBytes() throws IOException {
        return residentBytes(process().toHandle());
    }

    public long largestResidentBytes() throws IOException {
        long largest = 0;
        for (ProcessHandle each : processes()) {
            largest = Math.max(largest, residentBytes(each));
        }
        return largest;
    }

    private static long residentBytes(ProcessHandle process) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                .filter(line -> line.startsWith("RssAnon:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .sum();
    }

    public long tableBytes() {
        return Streams.stream(fileTraverser().breadthFirst(tableDirectory().toFile()))
                .filter(File::isFile)
                .mapToLong(File::length)
                .sum();
    }

    /** Waits until flushes and merges have ended. */
    public long restingTableBytes() throws InterruptedException {
        long bytes = -1;
        for (long now = tableBytes(); now != bytes; now = tableBytes()) {
            bytes = now;
            Thread.sleep(REST.toMillis());
        }
        return bytes;
    }

    Path directory() {
        return directory;
    }

    private Process process() {
        return Objects.requireNonNull(process, "Not started");
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            kill();
        }
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
