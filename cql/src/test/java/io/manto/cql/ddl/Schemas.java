package io.manto.cql.ddl;

import io.manto.core.schema.Schema;
import io.manto.cql.parser.CqlParser;
import io.manto.cql.parser.Script;
import io.manto.cql.syntax.SchemaStatement;

/** Builds schemas from CQL, in the keyspace {@code shop}. */
public final class Schemas {
    public static final String KEYSPACE = "shop";

    private Schemas() {}

    /** A little of everything that a schema can hold. */
    public static Schema shop() {
        return apply(Schema.EMPTY, """
                CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 3};
                CREATE TYPE spot (x int, tags list<text>);
                CREATE TYPE area (corner frozen<spot>, "Name" text);
                CREATE TABLE items (shop int, aisle int, slot int, owner text STATIC, name text, cents int,
                    labels map<text, text>, sizes frozen<list<int>>, keeps duration, place area,
                    trail list<frozen<tuple<int, spot>>>, gone int, PRIMARY KEY ((shop, aisle), slot))
                    WITH CLUSTERING ORDER BY (slot DESC) AND comment = 'it''s' AND extensions = {'a': 0xff}
                    AND compaction = {'class': 'LeveledCompactionStrategy'} AND speculative_retry = '90PERCENTILE';
                ALTER TABLE items DROP gone;
                CREATE INDEX ON items (name);
                CREATE GLOBAL INDEX ON items (name);
                CREATE INDEX ON items ((shop, aisle), name);
                CREATE INDEX by_label ON items (KEYS(labels)) USING 'sai' WITH OPTIONS = {'case_sensitive': false};
                CREATE TABLE "Sales" (id int PRIMARY KEY, day date, cents int, note text);
                CREATE INDEX ON "Sales" (note);
                CREATE MATERIALIZED VIEW by_day AS SELECT * FROM "Sales"
                    WHERE day IS NOT NULL AND id > (int) -1 AND (note = 'it''s' OR cents BETWEEN 1 AND 2 * (3 + 4))
                    PRIMARY KEY (day, id);
                CREATE MATERIALIZED VIEW totals AS SELECT day, count(*), sum(cents), max(id) AS last FROM "Sales"
                    WHERE day IS NOT NULL GROUP BY day PRIMARY KEY (day);
                CREATE SOURCE tills FROM TOPIC 'tills' INTO "Sales" WITH format = 'debezium';
                CREATE TABLE visits (page text PRIMARY KEY, hits counter);
                """);
    }

    public static Schema apply(Schema schema, String script) {
        Schema result = schema;
        for (String statement : Script.split(script + ";").statements()) {
            result = run(result, statement).schema();
        }
        return result;
    }

    static DdlResult run(Schema schema, String statement) {
        return Ddl.apply((SchemaStatement) CqlParser.parse(statement).statement(), KEYSPACE, schema);
    }
}
