// The Node.js driver reads schema metadata, and runs prepared, batched, paged and traced statements.
'use strict';

const assert = require('node:assert/strict');
const cassandra = require('cassandra-driver');

async function checkMetadata(client) {
  const items = await client.metadata.getTable('node_driver', 'items');
  assert.deepEqual(items.partitionKeys.map((column) => column.name), ['shop']);
  assert.deepEqual(items.clusteringOrder, ['DESC']);
  assert.deepEqual(items.indexes.map((index) => index.name), ['items_name_idx']);
  assert.equal((await client.metadata.getMaterializedView('node_driver', 'by_name')).tableName, 'items');
  assert.equal((await client.metadata.getUdt('node_driver', 'spot')).fields.length, 2);
}

async function checkStatements(client) {
  const numbers = [...Array(25).keys()];
  const insert = 'INSERT INTO items (shop, id, name, place) VALUES (?, ?, ?, ?)';
  await client.batch(
    numbers.map((number) => ({ query: insert, params: [number % 3, number, 'nail', { x: number, y: 0 }] })),
    { prepare: true });

  for (const table of ['items', 'by_name']) {
    const result = await client.execute(
      `SELECT * FROM ${table} WHERE name = :name`, { name: 'nail' }, { prepare: true, fetchSize: 10 });
    assert.ok(result.pageState);
    const found = [];
    for await (const row of result) {
      found.push(row.place.x);
    }
    assert.deepEqual(found.sort((left, right) => left - right), numbers);
  }

  const traced = await client.execute('SELECT * FROM items WHERE name = ?', ['nail'], { traceQuery: true });
  const trace = await client.metadata.getTrace(traced.info.traceId);
  assert.equal(trace.events.at(-1).activity, 'Read 25 rows');
}

async function main() {
  const client = new cassandra.Client({
    contactPoints: [`127.0.0.1:${process.argv[2]}`],
    localDataCenter: 'datacenter1',
  });
  await client.execute(
    "CREATE KEYSPACE node_driver WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
  try {
    await client.execute('USE node_driver');
    await client.execute('CREATE TYPE spot (x int, y int)');
    await client.execute(`CREATE TABLE items (shop int, id int, name text, place frozen<spot>, PRIMARY KEY (shop, id))
      WITH CLUSTERING ORDER BY (id DESC)`);
    await client.execute('CREATE INDEX ON items (name)');
    await client.execute(`CREATE MATERIALIZED VIEW by_name AS SELECT * FROM items
      WHERE name IS NOT NULL AND shop IS NOT NULL AND id IS NOT NULL PRIMARY KEY (name, shop, id)`);
    await checkMetadata(client);
    await checkStatements(client);
  } finally {
    await client.execute('DROP KEYSPACE node_driver');
    await client.shutdown();
  }
  console.log('Node.js driver', cassandra.version, 'passed');
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
