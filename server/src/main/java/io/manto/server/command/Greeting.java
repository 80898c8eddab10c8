package io.manto.server.command;

import com.google.common.net.HostAndPort;
import io.manto.cluster.membership.Role;
import io.manto.server.client.ClientOptions;
import io.manto.server.config.Settings;
import io.manto.server.instance.Instance;
import java.lang.management.ManagementFactory;
import java.util.stream.Collectors;

/** What {@code manto serve} prints when it has started: how to reach the process, and something to try. */
final class Greeting {
    private final Instance instance;
    private final Settings settings;
    private final StringBuilder text = new StringBuilder();

    private Greeting(Instance instance) {
        this.instance = instance;
        settings = instance.settings();
    }

    static String of(Instance instance) {
        return new Greeting(instance).compose();
    }

    private String compose() {
        Settings.Kafka kafka = settings.kafka();
        text.append("Manto %s %s, in %.1f s.\n"
                .formatted(
                        MantoCommand.version(),
                        kafka.embedded() ? "is ready" : "has joined the cluster",
                        ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0));
        String http = (settings.network().tls().isPresent() ? "https://" : "http://")
                + address(settings.network().httpPort());
        String trial = settings.has(Role.GATEWAY) ? describeGateway(http) : "curl " + http + "/q/health/ready";
        if (!kafka.embedded()) {
            line("Roles", settings.roles().stream().sorted().map(Role::toString).collect(Collectors.joining(",")));
        }
        if (settings.servesPeers()) {
            line(
                    "Other nodes",
                    settings.peering().advertised() + (settings.peering().tls().isPresent() ? " (mutual TLS)" : ""));
        }
        line(
                "Kafka",
                "%s (%s, %s)"
                        .formatted(
                                instance.logs().settings().servers(),
                                kafka.embedded() ? "embedded" : "external",
                                kafka.fsync() ? "every write synced" : "not synced: a power cut can lose writes"));
        line(
                "Data",
                "%s (shards: %d)"
                        .formatted(
                                settings.dataDirectory(),
                                instance.logs().shardMap().count()));
        return text + "Try: " + trial + "\n";
    }

    /** Returns the command that opens a shell on it. */
    private String describeGateway(String http) {
        boolean logins = instance.engine().logins().required();
        line("Console", http + "/");
        line("CQL drivers", address(settings.network().cqlPort()) + " (datacenter1)");
        line("gRPC, REST", http);
        line("Access", logins ? "roles, with their passwords" : "any program on this machine");
        return "manto shell" + (http.equals(ClientOptions.LOCAL) ? "" : " --url " + http)
                + (logins ? " --user admin" : "");
    }

    private HostAndPort address(int port) {
        return HostAndPort.fromParts(settings.network().listen().getHostAddress(), port);
    }

    private void line(String label, String value) {
        text.append("  %-12s %s\n".formatted(label, value));
    }
}
