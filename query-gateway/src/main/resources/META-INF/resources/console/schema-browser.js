// The tree of keyspaces, tables, columns and indexes.

import { qualified, quote } from "./cql.js";
import { button, byId, element } from "./dom.js";
import { browse } from "./query.js";
import { schema } from "./schema.js";

const MARKS = {
  partition_key: ["P", "Partition key"],
  clustering: ["C", "Clustering column"],
  static: ["S", "Static column"],
};

const filter = byId("schema-filter");
/** What the user has opened or closed, which outlasts a change of schema. */
const chosen = new Map();

function render() {
  const wanted = filter.value.trim().toLowerCase();
  const matches = (...things) => things.some((thing) => thing.name.toLowerCase().includes(wanted));
  const found = schema.keyspaces.flatMap((keyspace) => {
    const tables = keyspace.tables.filter((table) => matches(keyspace, table, ...table.columns, ...table.indexes));
    const types = keyspace.types.filter((type) => matches(keyspace, type));
    return matches(keyspace) || tables.length || types.length ? [{ ...keyspace, tables, types }] : [];
  });
  const own = found.filter((keyspace) => !keyspace.system).map(keyspaceNode);
  const system = found.filter((keyspace) => keyspace.system).map(keyspaceNode);
  byId("schema").replaceChildren(
    element(
      "div",
      own.length ? own : element("p.note", wanted ? "Nothing of yours matches." : "No keyspaces yet."),
      system.length > 0 && branch("system", "", Boolean(wanted), "System keyspaces", () => system),
    ),
  );
}

/** The children are made when it first opens, since a schema can have thousands of columns. */
function branch(kind, id, openAtFirst, label, children) {
  const summary = element("summary", { onclick: () => chosen.set(id, !node.open) }, label);
  const node = element(`details.${kind}`, { open: chosen.get(id) ?? openAtFirst }, summary);
  const fill = () => node.open && node.children.length === 1 && node.append(element("div", children()));
  node.addEventListener("toggle", fill);
  fill();
  return node;
}

function keyspaceNode(keyspace) {
  const open = !keyspace.system || Boolean(filter.value);
  const label = [element("span.name", keyspace.name), action("DDL", `DESCRIBE KEYSPACE ${quote(keyspace.name)};`)];
  return branch("keyspace", keyspace.name, open, label, () => [
    ...keyspace.tables.map(tableNode),
    ...keyspace.types.map((type) =>
      element(
        "div.leaf",
        element("span.mark"),
        element("span.name", type.name),
        element("span.kind", "type"),
        action("DDL", `DESCRIBE TYPE ${qualified(keyspace.name, type.name)};`),
      ),
    ),
  ]);
}

function tableNode(table) {
  const name = qualified(table.keyspace, table.name);
  const label = [
    element("span.name", { title: table.name }, table.name),
    table.isView && element("span.kind", "view"),
    action("Rows", `SELECT * FROM ${name};`),
    action("DDL", `DESCRIBE ${table.isView ? "MATERIALIZED VIEW" : "TABLE"} ${name};`),
  ];
  return branch("table", name, false, label, () => [...table.columns.map(columnNode), ...table.indexes.map(indexNode)]);
}

function columnNode({ name, type, kind }) {
  const [mark, title] = MARKS[kind] ?? ["", ""];
  return element(
    "div.leaf",
    { title: `${name} ${type}` },
    element(`span.mark.${kind}`, { title }, mark),
    element("span.name", name),
    element("span.kind", type),
  );
}

const indexNode = ({ name, target, scope }) =>
  element(
    "div.leaf",
    { title: name },
    element("span.mark.index", { title: "Index" }, "I"),
    element("span.name", target),
    element("span.kind", `${scope} index`),
  );

const action = (label, cql) =>
  button(
    label,
    (event) => {
      event.stopPropagation();
      browse(cql);
    },
    { title: cql, className: "quiet" },
  );

schema.addEventListener("change", render);
filter.addEventListener("input", render);
