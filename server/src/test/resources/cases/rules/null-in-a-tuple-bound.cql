# A null in a tuple's bound is refused, even if the tuple has one column. It must not stand for every row.
CREATE TABLE marks (p int, c int, PRIMARY KEY (p, c)) WITH CLUSTERING ORDER BY (c DESC);
INSERT INTO marks (p, c) VALUES (1, 1);

DELETE FROM marks WHERE p = 1 AND (c) < (null);
----
error Invalid: Invalid null value

SELECT c FROM marks WHERE p = 1 AND (c) < (2);
----
c
1
