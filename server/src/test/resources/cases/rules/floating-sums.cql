# A view's sums are exact until they are shown, so a value that leaves takes all of itself and nothing else.
CREATE TABLE readings (id int PRIMARY KEY, site text, level double);
CREATE MATERIALIZED VIEW levels AS SELECT site, sum(level) AS total, avg(level) AS mean, max(level) AS top FROM readings WHERE site IS NOT NULL GROUP BY site PRIMARY KEY (site);
INSERT INTO readings (id, site, level) VALUES (1, 'weir', 0.25);
INSERT INTO readings (id, site, level) VALUES (2, 'weir', 1e308);
INSERT INTO readings (id, site, level) VALUES (3, 'weir', 1e308);
SELECT total, top FROM levels;
----
total | top
Infinity | 1.0E308

UPDATE readings SET level = -1e308 WHERE id = 3;
SELECT total FROM levels;
----
total
0.25

UPDATE readings SET level = NaN WHERE id = 2;
SELECT total, mean FROM levels;
----
total | mean
NaN | NaN

UPDATE readings SET level = 0.5 WHERE id = 2;
DELETE FROM readings WHERE id = 3;
SELECT total, mean, top FROM levels;
----
total | mean | top
0.75 | 0.375 | 0.5
