// The schema, as read from system_schema.

import { allRows } from "./api.js";

const KEY_ORDER = ["partition_key", "clustering", "static", "regular"];

/** Sends "change". Its keyspaces are {name, system, tables, types}, and a table is {name, isView, columns, indexes}. */
export const schema = Object.assign(new EventTarget(), { keyspaces: [] });

let loadedVersion;

export async function refreshSchema() {
  const [{ schema_version: version }] = await allRows("SELECT schema_version FROM system.local");
  if (version !== loadedVersion) {
    schema.keyspaces = await load();
    loadedVersion = version;
    schema.dispatchEvent(new Event("change"));
  }
}

async function load() {
  const [keyspaces, columns, virtualKeyspaces, virtualColumns, views, indexes, types] = await Promise.all(
    [
      "SELECT keyspace_name FROM system_schema.keyspaces",
      "SELECT * FROM system_schema.columns",
      "SELECT keyspace_name FROM system_virtual_schema.keyspaces",
      "SELECT * FROM system_virtual_schema.columns",
      "SELECT keyspace_name, view_name AS table_name FROM system_schema.views",
      "SELECT * FROM system_schema.indexes",
      "SELECT keyspace_name, type_name FROM system_schema.types",
    ].map(allRows),
  );
  const id = (row) => `${row.keyspace_name}.${row.table_name}`;
  const viewIds = new Set(views.map(id));
  const indexesOf = Map.groupBy(indexes, id);
  const tables = [...Map.groupBy([...columns, ...virtualColumns], id)].map(([key, rows]) => ({
    keyspace: rows[0].keyspace_name,
    name: rows[0].table_name,
    isView: viewIds.has(key),
    columns: rows.sort(inKeyOrder).map((row) => ({ name: row.column_name, type: row.type, kind: row.kind })),
    indexes: (indexesOf.get(key) ?? []).map((row) => ({ name: row.index_name, ...pick(row.options) })),
  }));
  return [...keyspaces, ...virtualKeyspaces]
    .map(({ keyspace_name: name }) => ({
      name,
      system: /^system(_(auth|distributed|schema|traces|views|virtual_schema))?$/.test(name),
      tables: tables.filter((table) => table.keyspace === name),
      types: types.filter((type) => type.keyspace_name === name).map((type) => ({ name: type.type_name })),
    }))
    .sort((a, b) => a.system - b.system || a.name.localeCompare(b.name));
}

const pick = ({ target, scope = "local" }) => ({ target, scope });

const inKeyOrder = (a, b) => KEY_ORDER.indexOf(a.kind) - KEY_ORDER.indexOf(b.kind) || a.position - b.position;
