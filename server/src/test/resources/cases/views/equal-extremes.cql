# The decimals 1.0 and 1.00 are equal. When one is the extreme of a group and goes, the other takes its place.
CREATE TABLE prices (id int PRIMARY KEY, shop int, price decimal);
CREATE MATERIALIZED VIEW spread AS
  SELECT shop, min(price) AS least, max(price) AS most FROM prices
  WHERE shop IS NOT NULL GROUP BY shop PRIMARY KEY (shop);
INSERT INTO prices (id, shop, price) VALUES (1, 1, 1.00);
INSERT INTO prices (id, shop, price) VALUES (2, 1, 9.0);
SELECT least, most FROM spread WHERE shop = 1;
----
least | most
1.00 | 9.0

INSERT INTO prices (id, shop, price) VALUES (3, 1, 1.0);
INSERT INTO prices (id, shop, price) VALUES (4, 1, 9.00);
INSERT INTO prices (id, shop, price) VALUES (5, 1, 5);
SELECT least, most FROM spread WHERE shop = 1;
----
least | most
1.00 | 9.0

DELETE FROM prices WHERE id IN (1, 2);
SELECT least, most FROM spread WHERE shop = 1;
----
least | most
1.0 | 9.00
