# A snapshot's schema repeats each drop with its time.

CREATE TABLE IF NOT EXISTS note (id int PRIMARY KEY, body text, draft text);
ALTER TABLE note DROP draft USING TIMESTAMP 1700000000000000;
ALTER TABLE note ADD draft text;
INSERT INTO note (id, draft) VALUES (1, 'new');
SELECT * FROM note;
----
id | body | draft
1 | NULL | 'new'
