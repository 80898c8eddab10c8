CREATE KEYSPACE IF NOT EXISTS shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
CREATE TABLE IF NOT EXISTS shop.orders (id bigint PRIMARY KEY, customer text, status text, total decimal);
CREATE INDEX IF NOT EXISTS ON shop.orders (customer);
CREATE SOURCE IF NOT EXISTS order_events FROM TOPIC 'orders' INTO shop.orders;
