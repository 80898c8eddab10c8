# Values with no bytes, in types whose values usually have some.

CREATE TABLE gauge (id int, step bigint, level double, seen timestamp, history list<int>, pause duration, PRIMARY KEY (id, step));
INSERT INTO gauge (id, step, level, seen, history) VALUES (1, blob_as_bigint(0x), blob_as_double(0x), '', [1, blob_as_int(0x)]);

# JSON shows them as empty strings, but a function takes one as null.
SELECT JSON step, level, seen, history FROM gauge;
----
[json]
'{"step": "", "level": "", "seen": "", "history": [1, ""]}'

SELECT to_json(level), to_json(history) FROM gauge;
----
system.to_json(level) | system.to_json(history)
'null' | '[1, ""]'

# A duration of zero is an empty string too, which can be written back.
UPDATE gauge SET pause = 0s WHERE id = 2 AND step = 1;
SELECT JSON id, step, pause FROM gauge WHERE id = 2;
----
[json]
'{"id": 2, "step": 1, "pause": ""}'

INSERT INTO gauge JSON '{"id": 3, "step": 1, "pause": ""}';
