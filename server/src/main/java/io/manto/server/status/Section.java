package io.manto.server.status;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One of the tables in {@code system_views}, as the status shows it.
 *
 * @param key the first of the columns, which name a row
 * @param soundStates the values of {@code state} that are no cause for concern
 */
record Section(String title, String table, int key, List<String> columns, Set<String> soundStates) {
    static final Section NODES = new Section(
            "Member",
            "nodes",
            1,
            List.of("name", "roles", "state", "address", "cql_address", "shards", "schema_version"),
            Set.of("up", "retiring", "retired"));
    static final Section SHARDS = new Section(
            "Replica",
            "shards",
            2,
            List.of("shard", "node", "state", "applied_offset", "lag_records", "lag_ms", "detail"),
            Set.of("serving", "joining", "leaving"));
    static final Section INDEXES = derived("Index", "indexes", "index_name");
    static final Section VIEWS = derived("View", "views", "view_name");
    static final Section SOURCES = new Section(
            "Source",
            "sources",
            2,
            List.of("keyspace_name", "source_name", "topic", "lag", "rows", "rejects", "lost", "failure", "warning"),
            Set.of());

    static final List<Section> ALL = List.of(NODES, SHARDS, INDEXES, VIEWS, SOURCES);

    private static Section derived(String title, String table, String name) {
        return new Section(
                title,
                table,
                2,
                List.of("keyspace_name", name, "table_name", "state", "build_percent", "lag", "failure"),
                Set.of("ready", "building"));
    }

    String query() {
        return "SELECT " + String.join(", ", columns) + " FROM system_views." + table;
    }

    List<String> troubles(List<Map<String, String>> rows) {
        List<String> troubles = new ArrayList<>();
        for (Map<String, String> row : rows) {
            String state = row.get("state");
            String failure = row.getOrDefault("failure", "");
            if (!failure.isEmpty()) {
                troubles.add("%s %s has failed: %s".formatted(title, name(row), failure));
            } else if (state != null && !soundStates.contains(state)) {
                troubles.add("%s %s is %s".formatted(title, name(row), state));
            }
        }
        return troubles;
    }

    /** The server gives them in token order. Shard numbers are padded, so that 2 comes before 10. */
    List<Map<String, String>> sorted(List<Map<String, String>> rows) {
        return rows.stream()
                .sorted(Comparator.comparing(
                        row -> Strings.padStart(row.getOrDefault("shard", ""), 4, '0') + name(row)))
                .toList();
    }

    private String name(Map<String, String> row) {
        return columns.subList(0, key).stream().map(row::get).collect(Collectors.joining("/"));
    }
}
