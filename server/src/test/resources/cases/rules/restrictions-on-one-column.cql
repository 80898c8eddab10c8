# On an indexed column, AND joins any restrictions. Without an index, Cassandra's refusals stand.
CREATE TABLE parts (id int PRIMARY KEY, grams int, bin int, shelf int);
CREATE INDEX ON parts (grams);
CREATE GLOBAL INDEX ON parts (bin);
INSERT INTO parts (id, grams, bin) VALUES (1, 10, 1);
INSERT INTO parts (id, grams, bin) VALUES (2, 20, 2);
INSERT INTO parts (id, grams, bin) VALUES (3, 30, 3);
INSERT INTO parts (id) VALUES (4);
SELECT id FROM parts WHERE grams IN (10, 20) AND grams > 10;
----
id
2

SELECT id FROM parts WHERE grams > 5 AND grams > 25;
----
id
3

SELECT id FROM parts WHERE bin IN (1, 2) AND bin IN (2, 3);
----
id
2

SELECT count(*) AS n FROM parts WHERE grams = 10 AND grams = 20;
----
n
0

SELECT id FROM parts WHERE shelf > 1 AND shelf > 2 ALLOW FILTERING;
----
error Invalid: More than one restriction

SELECT index_name, entry_count FROM system_views.indexes WHERE keyspace_name = '$ks' AND index_name = 'parts_bin_idx';
----
index_name | entry_count
'parts_bin_idx' | 3
