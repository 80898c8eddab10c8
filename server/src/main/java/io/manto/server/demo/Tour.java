package io.manto.server.demo;

import io.manto.gateway.engine.Engine;
import java.io.PrintWriter;

/** The script of {@code manto demo}. */
public final class Tour {
    private static final String BY_TRACKING = "SELECT * FROM orders WHERE tracking = '" + Orders.tracking(31_415) + "'";
    private static final String PACKED =
            "SELECT status, customer, id, total FROM orders_by_status WHERE status = 'packed' AND customer = 42";

    private final Narrator narrator;

    public Tour(Engine engine, PrintWriter out) {
        narrator = new Narrator(engine, out);
    }

    public void run() {
        load();
        refusedFilter();
        globalIndex();
        localIndexes();
        view();
        narrator.say("That instance is gone now. `manto serve` starts one that keeps its data.");
    }

    private void load() {
        narrator.say("A shop's orders, partitioned by customer. Every write goes through the Kafka log.");
        narrator.run("CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        narrator.run("USE shop");
        narrator.run(Orders.TABLE);
        narrator.runMany(Orders.INSERT, Orders.COUNT, Orders::values);
    }

    private void refusedFilter() {
        narrator.say("A filter that would read the whole table is refused.");
        narrator.runRefused(BY_TRACKING);
    }

    private void globalIndex() {
        narrator.say("""
                A global index keeps each value on one shard, so a lookup asks only that one.
                It is built from the rows already there, and the read waits for the build.""");
        narrator.run("CREATE GLOBAL INDEX ON orders (tracking)");
        narrator.run(BY_TRACKING);
    }

    private void localIndexes() {
        narrator.say("Local indexes are written with the row. They serve ranges, and combine.");
        narrator.run("CREATE INDEX ON orders (city)");
        narrator.run("CREATE INDEX ON orders (total)");
        narrator.run("SELECT * FROM orders WHERE city = 'Lisbon' AND total > 995 LIMIT 5");
    }

    private void view() {
        narrator.say("A materialized view holds the same rows under another key.");
        narrator.run("""
                CREATE MATERIALIZED VIEW orders_by_status AS SELECT status, customer, id, total FROM orders
                    WHERE status IS NOT NULL AND customer IS NOT NULL AND id IS NOT NULL
                    PRIMARY KEY (status, customer, id)""");
        narrator.run(PACKED);

        narrator.say("Order 8 ships. The very next read of the view knows.");
        narrator.run("UPDATE orders SET status = 'shipped' WHERE customer = 42 AND id = 8");
        narrator.run(PACKED);

        narrator.say("A range delete takes its rows out of the view, under whichever key they were.");
        narrator.run("DELETE FROM orders WHERE customer = 42 AND id >= 3 AND id <= 9");
        narrator.run("SELECT status, customer, id, total FROM orders_by_status\n"
                + "    WHERE status IN ('packed', 'shipped') AND customer = 42");
    }
}
