package io.manto.server.local;

import io.manto.cluster.membership.Role;
import io.manto.server.config.Ports;
import io.manto.server.config.StartupException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The processes of a local cluster: their names, ports and settings. */
public final class Layout {
    private static final String HOST = "127.0.0.1";
    private static final int BROKERS = 3;

    private final ClusterPlan plan;
    private final Links links;
    private final Set<Integer> taken = new HashSet<>();
    private final List<String> problems = new ArrayList<>();
    private final List<Broker> brokers = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();

    /** Throws a {@link StartupException} that names every port that is busy. */
    public Layout(ClusterPlan plan, Links links) {
        this.plan = plan;
        this.links = links;
        for (int id = 0; id < BROKERS; id++) {
            brokers.add(broker(id));
        }
        for (Role role : Role.values()) {
            for (int number = 0; number < plan.processes().getOrDefault(role, 0); number++) {
                members.add(member(role, number));
            }
        }
        StartupException.throwIfAny(problems);
    }

    public ClusterPlan plan() {
        return plan;
    }

    public List<Member> members() {
        return List.copyOf(members);
    }

    public List<Member> gateways() {
        return members.stream().filter(member -> member.role() == Role.GATEWAY).toList();
    }

    List<Broker> brokers() {
        return List.copyOf(brokers);
    }

    /** As {@code --kafka} takes it. */
    public String kafka() {
        return brokers.stream()
                .map(broker -> address(broker.clients().dialedPort()))
                .collect(Collectors.joining(","));
    }

    public String url(Member member) {
        boolean secure = plan.secrets().isPresent() && member.role() == Role.GATEWAY;
        return (secure ? "https://" : "http://") + address(member.httpPort());
    }

    /** The options with which a command such as {@code manto status} reaches the gateway. */
    public List<String> clientArguments(Member gateway) {
        List<String> arguments = new ArrayList<>(List.of("--url=" + url(gateway)));
        plan.secrets()
                .ifPresent(secrets -> arguments.addAll(List.of(
                        "--user=admin",
                        "--password-file=" + secrets.adminPassword(),
                        "--ca-cert=" + secrets.gateway().authority())));
        return arguments;
    }

    /** All of a member's settings. The Helm chart sets the same variables in its pods, and a test compares the two. */
    public Map<String, String> environment(Member member) {
        Map<String, Object> settings = new TreeMap<>();
        settings.put("ROLES", member.role());
        settings.put("NODE_NAME", member.name());
        settings.put("DATA_DIR", plan.directory().resolve(member.name()));
        settings.put("KAFKA", kafka());
        settings.put("KAFKA_OPTION", "client.id=" + member.name() + ";replication.factor=" + BROKERS);
        settings.put("SHARDS", plan.storage().shards());
        settings.put("FSYNC", plan.storage().fsync());
        settings.put("LISTEN", HOST);
        settings.put("HTTP_PORT", member.httpPort());
        settings.put("ADVERTISE", member.role() == Role.GATEWAY ? HOST : address(member.dialedPort()));
        settings.put(member.role() == Role.GATEWAY ? "CQL_PORT" : "CLUSTER_PORT", member.port());
        if (member.role() == Role.STORAGE) {
            settings.put("REPLICAS", plan.storage().replicas());
        }
        plan.secrets().ifPresent(secrets -> secure(member, secrets, settings));
        Map<String, String> environment = new TreeMap<>();
        settings.forEach((name, value) -> environment.put("MANTO_" + name, value.toString()));
        return environment;
    }

    private static void secure(Member member, Secrets secrets, Map<String, Object> settings) {
        settings.put("CLUSTER_CERT", secrets.member().certificate());
        settings.put("CLUSTER_KEY", secrets.member().key());
        settings.put("CLUSTER_CA", secrets.member().authority());
        if (member.role() == Role.GATEWAY) {
            settings.put("ADMIN_PASSWORD_FILE", secrets.adminPassword());
            settings.put("TLS_CERT", secrets.gateway().certificate());
            settings.put("TLS_KEY", secrets.gateway().key());
        }
    }

    static String address(int port) {
        return HOST + ":" + port;
    }

    private Broker broker(int id) {
        int port = port("--kafka-port", plan.ports().kafka(), id);
        int controllerPort = freePort();
        return new Broker(
                id,
                new Broker.Listener(port, links.reach(Broker.name(id), port)),
                new Broker.Listener(controllerPort, links.reach(Broker.name(id), controllerPort)));
    }

    private Member member(Role role, int number) {
        String name = role + "-" + number;
        if (role == Role.GATEWAY) {
            int cqlPort = port("--cql-port", plan.ports().cql(), number);
            return new Member(name, role, port("--http-port", plan.ports().http(), number), cqlPort, cqlPort);
        }
        int clusterPort = freePort();
        return new Member(name, role, freePort(), clusterPort, links.reach(name, clusterPort));
    }

    private int port(String option, int first, int number) {
        if (first == 0) {
            return freePort();
        }
        int port = first + number;
        if (!taken.add(port)) {
            problems.add("%s needs the port %d, which another of the cluster's processes has".formatted(option, port));
        }
        Ports.problem(option, InetAddress.getLoopbackAddress(), port).ifPresent(problems::add);
        return port;
    }

    private int freePort() {
        int port = Ports.free();
        return taken.add(port) ? port : freePort();
    }
}
