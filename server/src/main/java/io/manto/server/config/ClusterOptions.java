package io.manto.server.config;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.manto.cluster.membership.Member;
import io.manto.cluster.membership.Role;
import io.manto.cluster.transport.MutualTls;
import java.io.IOException;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code manto serve} that make a process a member of a cluster. */
final class ClusterOptions {
    private static final int MOST_REPLICAS = 5;
    private static final Pattern NAME = Pattern.compile("[\\w.:\\[\\]%-]{1,255}");

    @Option(names = "--cluster-port", paramLabel = "PORT", description = "For other nodes, with --kafka. Default: 7000")
    private String port = "7000";

    @Option(
            names = "--advertise",
            paramLabel = "HOST[:PORT]",
            description = "Where other nodes and drivers reach this one. Default: --listen and --cluster-port")
    private @Nullable String advertise;

    @Option(
            names = "--node-name",
            paramLabel = "NAME",
            description = "What operators call this node. Default: its address")
    private @Nullable String name;

    @Option(names = "--replicas", paramLabel = "N", description = "Storage nodes that have each shard. Default: 2")
    private String replicas = "2";

    @Option(
            names = "--replace-after",
            paramLabel = "SECONDS",
            description = "How long a storage node that is down keeps its shards. Default: 300")
    private String replaceAfter = "300";

    @Option(
            names = "--cluster-cert",
            paramLabel = "FILE",
            description = "A PEM chain for mutual TLS between nodes, with the DNS name " + MutualTls.NAME)
    private @Nullable String certificate;

    @Option(names = "--cluster-key", paramLabel = "FILE", description = "Its private key")
    private @Nullable String key;

    @Option(
            names = "--cluster-ca",
            paramLabel = "FILE",
            description = "Who signs the nodes' certificates. Default: --cluster-cert")
    private @Nullable String authority;

    Settings.Peering check(OptionValues values, InetAddress listen) {
        int listenPort = values.port("--cluster-port", port);
        HostAndPort own = HostAndPort.fromHost(InetAddresses.toAddrString(listen));
        values.require(
                name == null || NAME.matcher(name).matches(),
                "--node-name must be 1 to 255 letters, digits or . : _ -");
        return new Settings.Peering(
                listenPort,
                (advertise == null ? own : values.host("--advertise", advertise)).withDefaultPort(listenPort),
                Optional.ofNullable(name),
                new Member.Policy(
                        values.integer("--replicas", replicas, 1, MOST_REPLICAS),
                        TimeUnit.SECONDS.toMillis(
                                values.integer("--replace-after", replaceAfter, 0, Integer.MAX_VALUE))),
                tls(values));
    }

    /** The rules for a process that has {@code --kafka}. */
    void checkMember(Settings settings, OptionValues values) {
        InetAddress listen = settings.network().listen();
        values.require(
                !listen.isAnyLocalAddress() || advertise != null,
                "--listen " + listen.getHostAddress()
                        + " needs --advertise, the host by which other nodes and drivers reach this one");
        if (settings.servesPeers()) {
            int listenPort = settings.peering().port();
            values.require(
                    listenPort != settings.network().httpPort()
                            && (!settings.has(Role.GATEWAY)
                                    || listenPort != settings.network().cqlPort()),
                    "--cluster-port must differ from --cql-port and --http-port");
            values.require(
                    listen.isLoopbackAddress() || certificate != null,
                    "--listen beyond loopback needs mutual TLS between the nodes (--cluster-cert, --cluster-key, --cluster-ca): without it, anyone on the network could read what they send");
        }
    }

    private Optional<MutualTls> tls(OptionValues values) {
        if (certificate == null || key == null) {
            values.require(
                    certificate == null && key == null && authority == null,
                    "--cluster-cert and --cluster-key must be given together, and --cluster-ca needs both");
            return Optional.empty();
        }
        Tls own = new Tls(values.path("--cluster-cert", certificate), values.path("--cluster-key", key));
        Optional<String> problem = own.problem("--cluster-cert", "--cluster-key");
        if (problem.isPresent()) {
            values.require(false, problem.get());
            return Optional.empty();
        }
        try {
            return Optional.of(MutualTls.load(
                    own.certificate(),
                    own.key(),
                    authority == null ? own.certificate() : values.path("--cluster-ca", authority)));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            values.require(false, "Cannot use --cluster-cert with --cluster-ca: " + e.getMessage());
            return Optional.empty();
        }
    }
}
