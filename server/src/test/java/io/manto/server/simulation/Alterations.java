package io.manto.server.simulation;

import io.manto.core.error.ErrorCode;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A column comes and goes, and gc grace moves, under a table of {@link Items}. Some rows have nothing but that column, and
 * so vanish with it. The column may be there or not, and views forbid dropping it, so a refusal is no violation.
 */
record Alterations(Items items, Cluster cluster) implements Workload {
    @Override
    public void create() {
        cluster.client().run("ALTER TABLE %s ADD note int".formatted(items.table()));
    }

    @Override
    public CompletableFuture<?> step() {
        Random random = cluster.random();
        String table = items.table();
        String cql =
                switch (random.nextInt(10)) {
                    case 0 -> "ALTER TABLE %s DROP note".formatted(table);
                    case 1, 2 -> "ALTER TABLE %s ADD note int".formatted(table);
                    case 3 -> "ALTER TABLE %s WITH gc_grace_seconds = %d".formatted(table, 1 << random.nextInt(6));
                    default ->
                        "UPDATE %s USING TTL %d SET note = 1 WHERE p = %d AND c = %d AND d = %d"
                                .formatted(
                                        table,
                                        random.nextInt(2),
                                        random.nextInt(Write.PARTITIONS),
                                        random.nextInt(Write.NUMBERS),
                                        random.nextInt(2));
                };
        return cluster.client().attempt(cql, List.of(), Set.of(ErrorCode.INVALID));
    }

    /** The table's own workload compares its indexes and views with what is left. */
    @Override
    public void verify() {}
}
