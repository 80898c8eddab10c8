package io.manto.server.simulation;

import io.manto.core.schema.Schema;
import io.manto.core.schema.Table;
import java.util.List;

/** An index or a view that a workload creates, rebuilds, checks and drops. */
record Derived(String kind, String name, String creation) {
    static Derived index(String table, String suffix, String target) {
        String name = table + '_' + suffix;
        return new Derived("INDEX", name, "CREATE INDEX IF NOT EXISTS %s ON %s (%s)".formatted(name, table, target));
    }

    static Derived globalIndex(String table, String suffix, String target) {
        Derived local = index(table, suffix, target);
        return new Derived(local.kind, local.name, local.creation.replace("CREATE INDEX", "CREATE GLOBAL INDEX"));
    }

    static Derived view(String name, String definition) {
        return new Derived(
                "MATERIALIZED VIEW", name, "CREATE MATERIALIZED VIEW IF NOT EXISTS " + name + " AS " + definition);
    }

    String drop() {
        return "DROP " + kind + " IF EXISTS " + name;
    }

    String rebuild() {
        return "REBUILD " + kind + ' ' + name;
    }

    String check() {
        return "CHECK " + kind + ' ' + name;
    }

    void requireClean(List<Answer> differences) {
        Invariant.CHECK_IS_CLEAN.require(differences.isEmpty(), "%s gave %s", check(), differences);
    }

    boolean isIn(Schema schema) {
        return schema.objects(Table.class).stream()
                .anyMatch(table -> table.name().equals(name)
                        || table.indexes().stream()
                                .anyMatch(index -> index.name().equals(name)));
    }
}
