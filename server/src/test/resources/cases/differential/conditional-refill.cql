# A conditional batch can clear a partition or a range and fill it again. A row's own delete still wins.

CREATE TABLE cart (id int, aisle int, item int, version int STATIC, amount int, PRIMARY KEY (id, aisle, item));
INSERT INTO cart (id, aisle, item, version, amount) VALUES (1, 1, 1, 1, 10);
INSERT INTO cart (id, aisle, item, amount) VALUES (1, 2, 1, 20);

BEGIN BATCH
  DELETE FROM cart WHERE id = 1;
  UPDATE cart SET version = 2 WHERE id = 1 IF version = 1;
  INSERT INTO cart (id, aisle, item, amount) VALUES (1, 2, 2, 30);
APPLY BATCH;
----
[applied]
true

SELECT * FROM cart;
----
id | aisle | item | version | amount
1 | 2 | 2 | 2 | 30

BEGIN BATCH
  UPDATE cart SET version = 3 WHERE id = 1 IF version = 2;
  DELETE FROM cart WHERE id = 1 AND aisle = 2;
  INSERT INTO cart (id, aisle, item, amount) VALUES (1, 2, 3, 40);
  DELETE FROM cart WHERE id = 1 AND aisle = 3 AND item = 1;
  INSERT INTO cart (id, aisle, item, amount) VALUES (1, 3, 1, 50);
APPLY BATCH;
----
[applied]
true

SELECT * FROM cart;
----
id | aisle | item | version | amount
1 | 2 | 3 | 3 | 40

BEGIN BATCH
  UPDATE cart SET version = 4 WHERE id = 1 IF version = 3;
  DELETE FROM cart WHERE id = 1 AND aisle IN (1, 2);
APPLY BATCH;
----
error Invalid: IN on the clustering key columns is not supported

# Without clustering columns, the row is the partition.
CREATE TABLE profile (id int PRIMARY KEY, name text, city text);
INSERT INTO profile (id, name, city) VALUES (1, 'ann', 'oslo');

BEGIN BATCH
  DELETE FROM profile WHERE id = 1 IF name = 'ann';
  INSERT INTO profile (id, name) VALUES (1, 'anne');
APPLY BATCH;
----
[applied]
true

SELECT * FROM profile;
----
id | city | name
1 | NULL | 'anne'
