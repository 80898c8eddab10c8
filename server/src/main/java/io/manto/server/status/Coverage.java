package io.manto.server.status;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import io.manto.cluster.membership.Role;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The troubles that no single row shows: work that nobody does. */
final class Coverage {
    private static final Set<String> ANSWERING = Set.of("serving", "leaving");

    private Coverage() {}

    static List<String> ofRoles(List<Map<String, String>> nodes) {
        Set<String> running = nodes.stream()
                .filter(node -> !"down".equals(node.get("state")))
                .flatMap(node -> Splitter.on(',').splitToStream(node.getOrDefault("roles", "")))
                .collect(toSet());
        return Stream.of(Role.values())
                .filter(role -> !running.contains(role.toString()))
                .map(role -> "No member runs the role " + role)
                .toList();
    }

    static List<String> ofShards(List<Map<String, String>> replicas) {
        if (replicas.isEmpty()) {
            return List.of("No shard has a replica");
        }
        Set<String> served = replicas.stream()
                .filter(replica -> ANSWERING.contains(replica.get("state")))
                .map(replica -> replica.get("shard"))
                .collect(toSet());
        return replicas.stream()
                .map(replica -> replica.get("shard"))
                .distinct()
                .filter(shard -> !served.contains(shard))
                .map(shard -> "Shard " + shard + " has no replica that serves")
                .toList();
    }
}
