package io.manto.benchmarks.differential;

import io.manto.benchmarks.differential.random.Table;
import io.manto.benchmarks.differential.random.Template.Filled;

/**
 * A statement as every server gets it.
 *
 * @param pageSize 0 for no paging
 */
record Request(Filled statement, long timestamp, int pageSize) {
    static Request of(String cql) {
        return new Request(Filled.of(cql), 0, 0);
    }

    String cql() {
        return statement.cql();
    }

    /**
     * Unpaged, free to filter, and with every column after those that it selects. Cassandra loses a row that only an
     * unselected column keeps alive, once a later INSERT has expired.
     */
    Request asScan(Table table) {
        String cql = cql().endsWith(" ALLOW FILTERING") ? cql() : cql() + " ALLOW FILTERING";
        if (cql.contains(" DISTINCT ") && !cql.contains(" GROUP BY ")) {
            cql = cql.replace(" DISTINCT ", " ").replaceFirst(" (LIMIT|ALLOW) ", " PER PARTITION LIMIT 1 $1 ");
        }
        if (!cql.matches("SELECT (JSON )?(\\*|DISTINCT) .*")) {
            cql = cql.replaceFirst(" FROM ", ", " + table.columnNames() + " FROM ");
        }
        return new Request(new Filled(cql, statement.values()), timestamp, 0);
    }

    @Override
    public String toString() {
        return statement + (cql().startsWith("SELECT") ? " -- pages of " + pageSize : " -- at " + timestamp);
    }
}
