# Inside OR, the primary key answers = on a whole partition key or a whole primary key, beside any kind of index.
CREATE TABLE stock (shop int, item int, email text, colour text, note text, PRIMARY KEY (shop, item));
CREATE INDEX ON stock (colour);
CREATE GLOBAL INDEX ON stock (email);
INSERT INTO stock (shop, item, email, colour) VALUES (1, 1, 'a', 'red');
INSERT INTO stock (shop, item, email, colour) VALUES (1, 2, 'b', 'blue');
INSERT INTO stock (shop, item, email, colour) VALUES (2, 1, 'c', 'red');
INSERT INTO stock (shop, item, email, colour) VALUES (2, 2, 'd', 'green');
INSERT INTO stock (shop, item, email, colour) VALUES (3, 1, 'e', 'green');

SELECT email FROM stock WHERE shop = 1 OR colour = 'red';
---- unordered
email
'a'
'b'
'c'

SELECT email FROM stock WHERE shop = 1 OR shop = 3 OR shop = 9;
---- unordered
email
'a'
'b'
'e'

SELECT email FROM stock WHERE (shop = 1 AND item = 2) OR (item = 1 AND shop = 2) OR email = 'e';
---- unordered
email
'b'
'c'
'e'

SELECT email FROM stock WHERE (shop IN (1, 2) AND colour = 'green') OR email = 'a' OR (shop IN (3, 1) AND item = 1);
---- unordered
email
'a'
'd'
'e'

SELECT email FROM stock WHERE shop = 3 OR colour = 'blue' ORDER BY colour DESC;
----
email
'e'
'b'

SELECT email FROM stock WHERE (shop = 1 AND item > 1) OR colour = 'red';
----
error Invalid: answers item > ?

SELECT email FROM stock WHERE item = 1 OR colour = 'red';
----
error Invalid: answers item = ?
