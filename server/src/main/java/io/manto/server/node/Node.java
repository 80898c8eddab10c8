package io.manto.server.node;

import com.google.common.reflect.Reflection;
import io.manto.core.error.ErrorCode;
import io.manto.core.runtime.ThreadSchedulers;
import io.manto.gateway.engine.Engine;
import io.manto.log.LogCatalog;
import io.manto.log.kafka.KafkaLogs;
import io.manto.server.config.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.List;

/** The roles of one process. So far it follows the schema and runs no statement. */
public final class Node implements AutoCloseable {
    private final ThreadSchedulers schedulers = new ThreadSchedulers();
    private final LogCatalog catalog;

    private Node(KafkaLogs logs) {
        catalog = LogCatalog.follow(logs.schema(), schedulers.create("schema"));
        catalog.refresh().join();
    }

    /** Returns once queries can be answered. The shards keep their stores under {@code directory}. */
    public static Node start(Settings settings, KafkaLogs logs, Path directory, MeterRegistry metrics) {
        return new Node(logs);
    }

    public Engine engine() {
        return Reflection.newProxy(Engine.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "subscribe" -> null;
            case "logins" -> io.manto.gateway.engine.Logins.NONE;
            default -> throw ErrorCode.UNAVAILABLE.exception("No role runs statements yet");
        });
    }

    /** Why queries cannot be answered now. Empty if they can. */
    public List<String> troubles() {
        return List.of();
    }

    @Override
    public void close() {
        catalog.close();
        schedulers.close();
    }
}
