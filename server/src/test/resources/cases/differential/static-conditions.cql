# A failed write to the static row alone reports the first row that an INSERT keeps alive.

CREATE TABLE queue (name text, place int, owner text STATIC, job text, PRIMARY KEY (name, place));
UPDATE queue SET job = 'first' WHERE name = 'print' AND place = 1;

DELETE owner FROM queue WHERE name = 'print' IF EXISTS;
----
[applied]
false

INSERT INTO queue (name, place, job) VALUES ('print', 2, 'second');
INSERT INTO queue (name, place, job) VALUES ('print', 3, 'third');

DELETE owner FROM queue WHERE name = 'print' IF EXISTS;
----
[applied] | name | place | owner | job
false | 'print' | 2 | NULL | NULL

UPDATE queue SET owner = 'ann' WHERE name = 'print';
INSERT INTO queue (name, owner) VALUES ('print', 'bob') IF NOT EXISTS;
----
[applied] | name | place | owner | job
false | 'print' | 2 | 'ann' | NULL

# Beside a write to another row, any live row is found.
BEGIN BATCH
  INSERT INTO queue (name, owner) VALUES ('print', 'bob') IF NOT EXISTS;
  UPDATE queue SET job = 'ninth' WHERE name = 'print' AND place = 9;
APPLY BATCH;
----
[applied] | name | place | owner | job
false | 'print' | 1 | 'ann' | 'first'
