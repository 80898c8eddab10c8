# TTL and WRITETIME of anything but a column are syntax errors, wherever in a selector they stand.
CREATE TABLE notes (p int PRIMARY KEY, v text);

SELECT ttl(now()) FROM notes;
----
error Syntax

SELECT ttl(now()) / 100 FROM notes;
----
error Syntax

SELECT max(writetime(1)) FROM notes;
----
error Syntax

# Nor are they, or other keywords, functions of a value.
SELECT v FROM notes WHERE p = ttl(1);
----
error Syntax

SELECT v FROM notes WHERE p = DISTINCT(1);
----
error Syntax
