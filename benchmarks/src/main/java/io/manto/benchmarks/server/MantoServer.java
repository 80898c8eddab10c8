package io.manto.benchmarks.server;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** {@code manto serve}, on its default settings but for those given. */
public final class MantoServer extends Server {
    private final Path launcher;
    private final boolean synced;
    private final int shards;
    private final @Nullable String javaOptions;

    public MantoServer(Path launcher, boolean synced, int shards, @Nullable String javaOptions) throws IOException {
        this.launcher = launcher;
        this.synced = synced;
        this.shards = shards;
        this.javaOptions = javaOptions;
    }

    @Override
    public String name() {
        return "Manto";
    }

    @Override
    ProcessBuilder command() {
        ProcessBuilder command = new ProcessBuilder(
                launcher.toString(),
                "serve",
                "--data-dir=" + directory().resolve("data"),
                "--cql-port=" + endpoint().cqlPort(),
                "--http-port=" + endpoint().httpPort(),
                "--kafka-port=" + endpoint().kafkaPort(),
                "--shards=" + shards,
                "--fsync=" + synced);
        if (javaOptions != null) {
            command.environment().merge("JAVA_OPTS", javaOptions, (given, ours) -> given + ' ' + ours);
        }
        return command;
    }

    @Override
    Path tableDirectory() {
        return directory().resolve("data/shards");
    }
}
