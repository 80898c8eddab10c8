package io.manto.server.status;

import io.manto.core.error.MantoException;
import io.manto.server.client.Client;
import io.manto.server.terminal.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The state of a cluster or an embedded instance, as one gateway sees it. */
public final class ClusterStatus {
    private final StringBuilder tables = new StringBuilder();
    private final List<String> troubles = new ArrayList<>();

    /** A failure to read the members is thrown, since it is no answer at all. Later ones are troubles. */
    ClusterStatus(List<Section> sections, Function<Section, List<Map<String, String>>> source) {
        for (Section section : sections) {
            try {
                add(section, section.sorted(source.apply(section)));
            } catch (MantoException e) {
                if (section.equals(Section.NODES)) {
                    throw e;
                }
                troubles.add("Cannot read system_views." + section.table() + ": " + e.getMessage());
            }
        }
    }

    public static ClusterStatus read(Client client) {
        return new ClusterStatus(Section.ALL, section -> Rows.read(client, section));
    }

    /** Only those of members and replicas, which are quick to ask for. No answer is a trouble too. */
    public static List<String> troublesOfMembers(Client client) {
        try {
            return new ClusterStatus(List.of(Section.NODES, Section.SHARDS), section -> Rows.read(client, section))
                    .troubles();
        } catch (MantoException e) {
            return List.of(e.getMessage());
        }
    }

    /** Empty if it is healthy. */
    public List<String> troubles() {
        return List.copyOf(troubles);
    }

    public String render() {
        return tables + (troubles.isEmpty() ? "Healthy.\n" : "Unhealthy:\n  " + String.join("\n  ", troubles) + "\n");
    }

    private void add(Section section, List<Map<String, String>> rows) {
        troubles.addAll(section.troubles(rows));
        if (section.equals(Section.NODES)) {
            troubles.addAll(Coverage.ofRoles(rows));
        } else if (section.equals(Section.SHARDS)) {
            troubles.addAll(Coverage.ofShards(rows));
        }
        if (!rows.isEmpty()) {
            TextTable table = new TextTable(section.columns());
            rows.forEach(row -> table.add(section.columns().stream()
                    .map(column -> row.getOrDefault(column, ""))
                    .toList()));
            tables.append(section.table()).append('\n').append(table.render()).append('\n');
        }
    }
}
