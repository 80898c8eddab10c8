package io.manto.server.local;

import java.util.List;
import java.util.stream.Collectors;

/** One Kafka process of a local cluster. */
record Broker(int id, Listener clients, Listener controller) {
    record Listener(int port, int dialedPort) {}

    static String name(int id) {
        return "broker-" + id;
    }

    List<String> properties(List<Broker> voters) {
        return List.of(
                "node.id=" + id,
                "listeners=" + listeners(clients.port(), controller.port()),
                "advertised.listeners=" + listeners(clients.dialedPort(), controller.dialedPort()),
                voters.stream()
                        .map(voter -> voter.id() + "@"
                                + Layout.address(voter.controller().dialedPort()))
                        .collect(Collectors.joining(",", "controller.quorum.voters=", "")));
    }

    private static String listeners(int clientPort, int controllerPort) {
        return "PLAINTEXT://" + Layout.address(clientPort) + ",CONTROLLER://" + Layout.address(controllerPort);
    }
}
