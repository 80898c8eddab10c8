package io.manto.benchmarks.differential.random;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** A table or a view. */
public final class Table {
    /** What keeps a table's answers from depending on either server's clock. */
    enum Use {
        /** Any timestamps, which queries also read. */
        PLAIN,
        /** As plain, with a default TTL. */
        EXPIRING,
        /** The servers stamp some of its writes, so no query reads timestamps and no write is stamped ahead. */
        CONDITIONAL,
        COUNTER,
        VIEW
    }

    final String name;
    final Use use;
    final List<Column> partitionKey;
    final List<Column> clustering;
    final List<Column> statics;
    final List<Column> regulars;

    Table(
            String name,
            Use use,
            List<Column> partitionKey,
            List<Column> clustering,
            List<Column> statics,
            List<Column> regulars) {
        this.name = name;
        this.use = use;
        this.partitionKey = partitionKey;
        this.clustering = clustering;
        this.statics = statics;
        this.regulars = regulars;
    }

    public String name() {
        return name;
    }

    public String columnNames() {
        return Column.names(columns());
    }

    List<Column> primaryKey() {
        return join(partitionKey, clustering);
    }

    List<Column> cells() {
        return join(statics, regulars);
    }

    List<Column> columns() {
        return join(primaryKey(), cells());
    }

    static <T> List<T> join(List<T> first, List<T> second) {
        return ImmutableList.<T>builder().addAll(first).addAll(second).build();
    }
}
