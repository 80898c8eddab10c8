"""The Python driver reads schema metadata, and runs prepared, batched, paged and traced statements."""

import sys

import cassandra
from cassandra.cluster import Cluster
from cassandra.query import BatchStatement

with Cluster(["127.0.0.1"], port=int(sys.argv[1])) as cluster:
    session = cluster.connect()
    session.execute("CREATE KEYSPACE python_driver WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}")
    try:
        session.set_keyspace("python_driver")
        session.execute("CREATE TYPE spot (x int, y int)")
        session.execute(
            "CREATE TABLE items (shop int, id int, name text, place frozen<spot>, PRIMARY KEY (shop, id))"
            " WITH CLUSTERING ORDER BY (id DESC)")
        session.execute("CREATE INDEX ON items (name) USING 'sai'")
        session.execute(
            "CREATE MATERIALIZED VIEW by_name AS SELECT * FROM items"
            " WHERE name IS NOT NULL AND shop IS NOT NULL AND id IS NOT NULL PRIMARY KEY (name, shop, id)")

        keyspace = cluster.metadata.keyspaces["python_driver"]
        items = keyspace.tables["items"]
        assert [column.name for column in items.primary_key] == ["shop", "id"]
        assert items.columns["id"].is_reversed
        assert list(items.indexes) == ["items_name_idx"]
        assert list(items.views) == ["by_name"]
        assert keyspace.user_types["spot"].field_names == ["x", "y"]
        assert "CREATE MATERIALIZED VIEW python_driver.by_name" in keyspace.export_as_string()
        assert cluster.metadata.keyspaces["system_views"].virtual

        insert = session.prepare("INSERT INTO items (shop, id, name, place) VALUES (?, ?, ?, ?)")
        assert len(cluster.metadata.get_replicas("python_driver", insert.bind((1, 1, "", None)).routing_key)) == 1
        batch = BatchStatement()
        for number in range(25):
            batch.add(insert, (number % 3, number, "nail", (number, 0)))
        session.execute(batch)

        for query in ("SELECT * FROM items WHERE name = ?", "SELECT * FROM by_name WHERE name = ?"):
            statement = session.prepare(query)
            statement.fetch_size = 10
            rows = session.execute(statement, ("nail",))
            assert rows.has_more_pages
            assert sorted(row.place.x for row in rows) == list(range(25))

        trace = session.execute("SELECT * FROM items", trace=True).get_query_trace()
        assert trace.events[-1].description == "Read 25 rows"
    finally:
        session.execute("DROP KEYSPACE python_driver")

print("Python driver", cassandra.__version__, "passed")
