package io.manto.server.command;

import com.google.common.net.HostAndPort;
import io.manto.server.config.ConfiguredDefaults;
import io.manto.server.config.ServeOptions;
import io.manto.server.config.Settings;
import io.manto.server.http.HttpApplication;
import io.manto.server.instance.Instance;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code manto serve}. */
@Command(
        name = "serve",
        description = "Run the database until Ctrl-C.",
        footer = "%nEach option is also a setting: --cql-port is manto.cql-port and MANTO_CQL_PORT.%n"
                + "A port of 0 takes any free one.",
        defaultValueProvider = ConfiguredDefaults.class)
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private ServeOptions options = new ServeOptions();

    @Override
    public Integer call() {
        try (Instance instance = Instance.start(options.check())) {
            Runtime.getRuntime().addShutdownHook(new Thread(instance::close, "manto-stop"));
            return HttpApplication.serve(instance, () -> System.out.print(greeting(instance)));
        }
    }

    private static String greeting(Instance instance) {
        Settings settings = instance.settings();
        String host = settings.network().listen().getHostAddress();
        boolean logins = instance.engine().logins().required();
        String http = (settings.network().tls().isPresent() ? "https://" : "http://")
                + HostAndPort.fromParts(host, settings.network().httpPort());
        return """
                Manto %s is ready, in %.1f s.
                  CQL drivers  %s (datacenter1)
                  gRPC, REST   %s
                  Access       %s
                  Kafka        %s (%s, %s)
                  Data         %s (shards: %d)
                Try: curl %s%s/v1/cql -H 'Content-Type: application/json' -d '{"cql": "DESCRIBE KEYSPACES"}'
                """.formatted(
                        MantoCommand.version(),
                        ManagementFactory.getRuntimeMXBean().getUptime() / 1000.0,
                        HostAndPort.fromParts(host, settings.network().cqlPort()),
                        http,
                        logins ? "roles, with their passwords" : "any program on this machine",
                        instance.logs().settings().servers(),
                        settings.kafka().embedded() ? "embedded" : "external",
                        settings.kafka().fsync() ? "every write synced" : "not synced: a power cut can lose writes",
                        settings.dataDirectory(),
                        instance.logs().shardMap().count(),
                        logins ? "-u admin " : "",
                        http);
    }
}
