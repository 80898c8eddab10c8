package io.manto.server.config;

import io.manto.cluster.membership.Role;
import io.manto.storage.store.StoreOptions;
import java.net.InetAddress;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options of {@code manto serve}, as typed. They stay text until {@link #check}, since the parser would stop at
 * the first bad value. {@link ConfiguredDefaults} makes each of them a setting too.
 */
public final class ServeOptions {
    private static final int MOST_SHARDS = 1024;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Where the data is kept. Default: manto-data")
    private String dataDirectory = "manto-data";

    @Option(names = "--cql-port", paramLabel = "PORT", description = "For CQL drivers and cqlsh. Default: 9042")
    private String cqlPort = "9042";

    @Option(names = "--http-port", paramLabel = "PORT", description = "For gRPC, REST and metrics. Default: 8080")
    private String httpPort = "8080";

    @Option(names = "--kafka-port", paramLabel = "PORT", description = "For the embedded broker. Default: 9092")
    private String kafkaPort = "9092";

    @Option(names = "--listen", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1")
    private String listen = "127.0.0.1";

    @Option(
            names = "--shards",
            paramLabel = "N",
            description = "Shards of a new database. Default: 2, or 16 with --kafka")
    private @Nullable String shards;

    @Option(
            names = "--roles",
            paramLabel = "ROLE,...",
            description = "The services to run. Default: gateway,ingest,storage,index,view")
    private String roles = "gateway,ingest,storage,index,view";

    @Mixin
    private KafkaOptions kafka = new KafkaOptions();

    @Option(
            names = "--insecure-kafka",
            paramLabel = "true|false",
            description = "Accept remote brokers without TLS and a login, while listening on loopback. Default: false")
    private String insecureKafka = "false";

    @Option(
            names = "--fsync",
            paramLabel = "true|false",
            description = "Put each write on disk before acknowledging it. Default: true")
    private String fsync = "true";

    @Option(
            names = "--write-buffer-kb",
            paramLabel = "N",
            description = "What a shard holds in memory before it writes a run. Default: a share of the heap")
    private @Nullable String writeBufferKilobytes;

    @Mixin
    private SecurityOptions security = new SecurityOptions();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    /** The settings that these arguments of {@code manto serve} make, whatever the environment says. */
    public static Settings parse(String... arguments) {
        return CommandLine.populateCommand(new ServeOptions(), arguments).check();
    }

    /** Throws a {@link StartupException} that names every option that is wrong. */
    public Settings check() {
        OptionValues values = new OptionValues();
        InetAddress address = values.address("--listen", listen);
        Settings settings = new Settings(
                values.path("--data-dir", dataDirectory),
                new Settings.Network(
                        address,
                        values.port("--cql-port", cqlPort),
                        values.port("--http-port", httpPort),
                        security.tls(values)),
                security.policy(values),
                new Settings.Kafka(
                        kafka.servers(values),
                        values.port("--kafka-port", kafkaPort),
                        values.flag("--fsync", fsync),
                        kafka.clientOptions()),
                cluster.check(values, address),
                Set.copyOf(values.roles("--roles", roles)),
                optional(values, "--shards", shards, MOST_SHARDS),
                optional(values, "--write-buffer-kb", writeBufferKilobytes, StoreOptions.MAX_BUFFER_BYTES >> 10));
        checkTogether(settings, values);
        boolean excused = values.flag("--insecure-kafka", insecureKafka) && address.isLoopbackAddress();
        values.require(
                kafka.isProtected() || excused,
                "--kafka beyond loopback needs TLS and a login (--kafka-option security.protocol=SASL_SSL, or SSL with ssl.keystore.location): without them, anyone who can reach the brokers could read and change everything. For a trial, --insecure-kafka true lifts this if --listen is loopback");
        if (!settings.kafka().embedded()) {
            cluster.checkMember(settings, values);
        }
        values.throwIfAnyWrong();
        return settings;
    }

    private static OptionalInt optional(OptionValues values, String option, @Nullable String text, int highest) {
        return text == null ? OptionalInt.empty() : OptionalInt.of(values.integer(option, text, 1, highest));
    }

    private static void checkTogether(Settings settings, OptionValues values) {
        Settings.Network network = settings.network();
        int embeddedPort = settings.kafka().embedded() ? settings.kafka().embeddedPort() : 0;
        values.require(
                !settings.has(Role.GATEWAY)
                        || IntStream.of(network.cqlPort(), network.httpPort(), embeddedPort)
                                        .distinct()
                                        .count()
                                == 3,
                "--cql-port, --http-port and --kafka-port must all differ");
        values.require(
                network.listen().isLoopbackAddress()
                        || !settings.has(Role.GATEWAY)
                        || (settings.access().alwaysAuthenticates()
                                && network.tls().isPresent()),
                "--listen beyond loopback needs both authentication (--admin-password-file, or --auth true once there is a superuser) and TLS (--tls-cert, --tls-key): without them, anyone who can reach "
                        + network.listen().getHostAddress() + " could read and change everything");
        values.require(
                !settings.kafka().embedded() || settings.roles().size() == Role.values().length,
                "--roles can leave a role out only in a cluster: name its brokers with --kafka");
    }
}
