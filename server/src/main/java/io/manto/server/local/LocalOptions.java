package io.manto.server.local;

import io.manto.cluster.membership.Role;
import io.manto.server.config.StartupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of {@code manto cluster}. */
public final class LocalOptions {
    private static final int MOST_PROCESSES = 9;
    private static final int HIGHEST_FIRST_PORT = Character.MAX_VALUE - MOST_PROCESSES;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "For all data and logs. Default: ${DEFAULT-VALUE}")
    private Path directory = Path.of("manto-cluster");

    @Option(names = "--gateways", paramLabel = "N", description = "Query gateways. Default: ${DEFAULT-VALUE}")
    private int gateways = 2;

    @Option(names = "--storage-nodes", paramLabel = "N", description = "Storage nodes. Default: ${DEFAULT-VALUE}")
    private int storageNodes = 3;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "Processes of each of the ingest, index and view services. Default: ${DEFAULT-VALUE}")
    private int workers = 1;

    @Option(names = "--shards", paramLabel = "N", description = "Shards of a new database. Default: ${DEFAULT-VALUE}")
    private int shards = 3;

    @Option(names = "--replicas", paramLabel = "N", description = "Replicas of a shard. Default: ${DEFAULT-VALUE}")
    private int replicas = 2;

    @Option(
            names = "--fsync",
            arity = "1",
            paramLabel = "true|false",
            description = "Put each write on disk before acknowledging it. Default: true")
    private boolean fsync = true;

    @Option(names = "--cql-port", paramLabel = "PORT", description = "The first gateway's. Default: ${DEFAULT-VALUE}")
    private int cqlPort = 9042;

    @Option(names = "--http-port", paramLabel = "PORT", description = "The first gateway's. Default: ${DEFAULT-VALUE}")
    private int httpPort = 8080;

    @Option(names = "--kafka-port", paramLabel = "PORT", description = "The first broker's. Default: ${DEFAULT-VALUE}")
    private int kafkaPort = 9092;

    @Option(
            names = "--secrets",
            paramLabel = "DIR",
            description = "Use TLS and logins, with the files that deploy/make-secrets has put there")
    private @Nullable Path secrets;

    @Option(
            names = "--java-options",
            paramLabel = "TEXT",
            description = "JAVA_OPTS of each process. Default: ${DEFAULT-VALUE}")
    private String javaOptions = "-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    public static ClusterPlan parse(String... arguments) {
        return CommandLine.populateCommand(new LocalOptions(), arguments).check();
    }

    /** Throws a {@link StartupException} that names every option that is wrong. The members check their own. */
    public ClusterPlan check() {
        List<String> problems = new ArrayList<>();
        checkRange("--gateways", gateways, 1, MOST_PROCESSES, problems);
        checkRange("--storage-nodes", storageNodes, 1, MOST_PROCESSES, problems);
        checkRange("--workers", workers, 1, MOST_PROCESSES, problems);
        checkRange("--cql-port", cqlPort, 0, HIGHEST_FIRST_PORT, problems);
        checkRange("--http-port", httpPort, 0, HIGHEST_FIRST_PORT, problems);
        checkRange("--kafka-port", kafkaPort, 0, HIGHEST_FIRST_PORT, problems);
        Optional<Secrets> given = Optional.ofNullable(secrets).map(Secrets::new);
        given.stream()
                .flatMap(found -> found.files().stream())
                .filter(file -> !Files.isReadable(file))
                .forEach(file -> problems.add("--secrets lacks a readable " + file));
        StartupException.throwIfAny(problems);
        return new ClusterPlan(
                directory,
                Map.of(
                        Role.GATEWAY, gateways,
                        Role.STORAGE, storageNodes,
                        Role.INGEST, workers,
                        Role.INDEX, workers,
                        Role.VIEW, workers),
                new ClusterPlan.Storage(shards, replicas, fsync),
                new ClusterPlan.FirstPorts(cqlPort, httpPort, kafkaPort),
                given,
                javaOptions);
    }

    private static void checkRange(String option, int value, int lowest, int highest, List<String> problems) {
        if (value < lowest || value > highest) {
            problems.add("%s must be from %d to %d, not %d".formatted(option, lowest, highest, value));
        }
    }
}
