# The lowest token ends a scan of the ring, but beside a partition key it is only a number.

CREATE TYPE size (width int, height int);
CREATE TABLE shelf (id int, slot int, box frozen<size>, tags map<text, int>, PRIMARY KEY (id, slot));
INSERT INTO shelf (id, slot) VALUES (1, 1);

SELECT id FROM shelf WHERE token(id) <= -9223372036854775808;
----
id
1

SELECT id FROM shelf WHERE id = 1 AND token(id) < -9223372036854775808;
----
id

SELECT id FROM shelf WHERE id = 1 AND token(id) = -9223372036854775808;
----
id

SELECT id FROM shelf WHERE id = 1 AND token(id) > -9223372036854775808;
----
id
1

# An operator that the grammar does not have for a subject is a syntax error.
SELECT id FROM shelf WHERE box.width = 1 ALLOW FILTERING;
----
error Syntax

SELECT id FROM shelf WHERE token(id) IN (1);
----
error Syntax

SELECT id FROM shelf WHERE id = 1 AND (slot) CONTAINS (1);
----
error Syntax

SELECT id FROM shelf WHERE tags['a'] IN (1, 2) ALLOW FILTERING;
----
error Syntax

SELECT id FROM shelf WHERE tags['a'] CONTAINS 1 ALLOW FILTERING;
----
error Syntax

SELECT CAST(box AS text) FROM shelf;
----
error Invalid: none of its type signatures match

SELECT id FROM shelf WHERE id = 1 AND (slot) IN (1);
----
error Syntax

# A null bound comes before every value in the stored order, which on a descending column makes it the greatest.
CREATE TABLE feed (id int, at int, PRIMARY KEY (id, at)) WITH CLUSTERING ORDER BY (at DESC);
INSERT INTO feed (id, at) VALUES (1, 1);

SELECT at FROM feed WHERE id = 1 AND at > null;
----
at

SELECT at FROM feed WHERE id = 1 AND at < null;
----
at
1

# A result column's name does not double the quotes of a text.
SELECT tags['it''s'] FROM shelf;
----
tags['it's']
NULL
