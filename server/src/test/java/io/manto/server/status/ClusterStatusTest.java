package io.manto.server.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.manto.core.error.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterStatusTest {
    private static final Map<String, String> ALL_ROLES = node("a", "gateway,index,ingest,storage,view", "up");

    private final Map<Section, List<Map<String, String>>> tables =
            new HashMap<>(Map.of(Section.NODES, List.of(ALL_ROLES), Section.SHARDS, List.of(replica("a", "serving"))));

    @Test
    void aMoveOrABuildIsHealthy() {
        tables.put(Section.SHARDS, List.of(replica("a", "leaving"), replica("b", "joining")));
        tables.put(Section.VIEWS, List.of(view("building")));

        assertThat(status().troubles()).isEmpty();
        assertThat(status().render()).contains("by_day", "building").endsWith("Healthy.\n");
    }

    @Test
    void namesWhateverIsDownOrHasFailed() {
        tables.put(Section.NODES, List.of(ALL_ROLES, node("b", "storage", "down")));
        tables.put(Section.SHARDS, List.of(replica("a", "serving"), replica("b", "down")));
        tables.put(Section.VIEWS, List.of(view("failed")));
        tables.put(
                Section.SOURCES,
                List.of(
                        Map.of("keyspace_name", "shop", "source_name", "fine", "failure", ""),
                        Map.of("keyspace_name", "shop", "source_name", "feed", "failure", "no topic")));

        assertThat(status().troubles())
                .containsExactly(
                        "Member b is down",
                        "Replica 0/b is down",
                        "View shop/by_day is failed",
                        "Source shop/feed has failed: no topic");
    }

    @Test
    void namesWorkThatNobodyDoes() {
        tables.put(Section.NODES, List.of(node("a", "gateway,index,ingest,storage", "up")));
        tables.put(Section.SHARDS, List.of(replica("a", "joining")));

        assertThat(status().troubles())
                .containsExactly("No member runs the role view", "Shard 0 has no replica that serves");
    }

    @Test
    void showsTheMembersEvenIfTheShardsDoNotAnswer() {
        ClusterStatus status = new ClusterStatus(List.of(Section.NODES, Section.VIEWS), section -> {
            if (section.equals(Section.VIEWS)) {
                throw ErrorCode.READ_TIMEOUT.exception("too slow");
            }
            return tables.get(section);
        });

        assertThat(status.render()).contains("gateway,index", "Cannot read system_views.views: too slow");
    }

    @Test
    void noAnswerIsAFailure() {
        assertThatThrownBy(() -> new ClusterStatus(Section.ALL, section -> {
                    throw ErrorCode.UNAVAILABLE.exception("No server");
                }))
                .hasMessage("No server");
    }

    private ClusterStatus status() {
        return new ClusterStatus(Section.ALL, section -> tables.getOrDefault(section, List.of()));
    }

    private static Map<String, String> node(String name, String roles, String state) {
        return Map.of("name", name, "roles", roles, "state", state);
    }

    private static Map<String, String> replica(String node, String state) {
        return Map.of("shard", "0", "node", node, "state", state);
    }

    private static Map<String, String> view(String state) {
        return Map.of("keyspace_name", "shop", "view_name", "by_day", "state", state);
    }
}
