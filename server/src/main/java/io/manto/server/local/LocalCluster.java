package io.manto.server.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.MoreCollectors;
import io.manto.server.client.Client;
import io.manto.server.client.ClientOptions;
import io.manto.server.config.PrivateDirectories;
import io.manto.server.config.StartupException;
import io.manto.server.status.ClusterStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs the processes of a layout, each with a directory and a log named after it. */
public final class LocalCluster implements AutoCloseable {
    static final Duration POLL = Duration.ofMillis(100);
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Layout layout;
    private final FileChannel lock;
    private final List<Child> brokers = new ArrayList<>();
    private final List<Child> members = new ArrayList<>();

    public LocalCluster(Layout layout, Launcher launcher) {
        this.layout = layout;
        Path directory = layout.plan().directory();
        String javaOptions = layout.plan().javaOptions();
        lock = lock(directory);
        for (Broker broker : layout.brokers()) {
            String name = Broker.name(broker.id());
            List<String> arguments = new ArrayList<>(List.of("broker", "--data-dir=" + directory.resolve(name)));
            arguments.addAll(broker.properties(layout.brokers()));
            brokers.add(new Child(name, directory, launcher.command(arguments, Map.of(), javaOptions)));
        }
        for (Member member : layout.members()) {
            ProcessBuilder serve = launcher.command(List.of("serve"), layout.environment(member), javaOptions);
            members.add(new Child(member.name(), directory, serve));
        }
    }

    /** Returns once every gateway finds the cluster healthy. */
    public void start() throws IOException, InterruptedException {
        start(brokers);
        start(members);
        awaitHealthy();
    }

    public void awaitHealthy() throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (Member gateway : layout.gateways()) {
            try (Client client = connect(gateway)) {
                awaitHealthy(client, deadline);
            }
        }
    }

    public Client connect(Member gateway) {
        String[] arguments = layout.clientArguments(gateway).toArray(String[]::new);
        return CommandLine.populateCommand(new ClientOptions(), arguments).connect();
    }

    /** The brokers, then the members. */
    public List<Child> children() {
        return Stream.concat(brokers.stream(), members.stream()).toList();
    }

    public Child child(String name) {
        return children().stream().filter(child -> child.name().equals(name)).collect(MoreCollectors.onlyElement());
    }

    /** Waits until some process is not running. */
    public Child awaitExit() throws InterruptedException {
        while (true) {
            for (Child child : children()) {
                if (!child.isAlive()) {
                    return child;
                }
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /** Closes it in a fraction of the time, as a crash of every process would. */
    public synchronized void kill() {
        children().forEach(Child::retire);
        children().forEach(Child::kill);
        close();
    }

    /** The members go first, since they take their leave through Kafka. */
    @Override
    public synchronized void close() {
        stop(members);
        stop(brokers);
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void start(List<Child> children) throws IOException, InterruptedException {
        for (Child child : children) {
            child.start();
        }
        Child.awaitReady(children);
    }

    private static void stop(List<Child> children) {
        children.forEach(Child::retire);
        children.forEach(Child::awaitRetired);
    }

    private static void awaitHealthy(Client client, Instant deadline) throws InterruptedException {
        while (true) {
            List<String> troubles = ClusterStatus.troublesOfMembers(client);
            if (troubles.isEmpty()) {
                return;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new StartupException("The cluster did not become healthy:\n" + String.join("\n", troubles));
            }
            Thread.sleep(POLL.multipliedBy(3).toMillis());
        }
    }

    private static FileChannel lock(Path directory) {
        try {
            PrivateDirectories.create(directory);
            FileChannel file = FileChannel.open(directory.resolve("lock"), CREATE, WRITE);
            if (file.tryLock() == null) {
                file.close();
                throw new StartupException("The directory " + directory + " is in use by another Manto process");
            }
            return file;
        } catch (IOException e) {
            throw new StartupException("Cannot use the directory " + directory + ": " + e, e);
        }
    }
}
