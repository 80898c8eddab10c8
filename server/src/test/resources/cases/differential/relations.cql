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

SELECT CAST(box AS text) FROM shelf;
----
error Invalid: none of its type signatures match

SELECT id FROM shelf WHERE id = 1 AND (slot) IN (1);
----
error Syntax
