// The status page: indexes, views, sources and shards, from system_views.

import { allRows } from "./api.js";
import { byId, element, table } from "./dom.js";
import { count, duration, size, valueText } from "./format.js";
import { poll } from "./poll.js";

const text = (title, key) => ({ title, kind: "text", show: (row) => valueText(row[key] ?? "") });
const number = (title, key, format = count) => ({
  title,
  kind: "number",
  show: (row) => (row[key] == null ? "" : format(Number(valueText(row[key])))),
});
const estimate = (amount) => `≈ ${count(amount)}`;
const name = (key) => ({
  title: "Name",
  kind: "text",
  show: (row) => [element("span.note", `${row.keyspace_name}.`), element("strong", row[key])],
});
const STATE = {
  title: "State",
  kind: "text",
  show: ({ failure, state = failure ? "failed" : "running", build_percent: percent }) =>
    state === "building"
      ? [element("span.badge.building", `building ${percent}%`), element("progress", { value: percent, max: 100 })]
      : element("span", { className: `badge ${state}` }, state),
};

const SECTIONS = [
  {
    title: "Indexes",
    from: "indexes",
    hint: "CREATE [GLOBAL] INDEX ON table (column)",
    columns: [
      name("index_name"),
      text("Table", "table_name"),
      text("On", "target"),
      text("Kind", "kind"),
      STATE,
      number("Lag", "lag"),
      number("Entries", "entry_count", estimate),
      number("Distinct", "distinct_values", estimate),
      number("Uses", "uses"),
      number("Size", "size_bytes", size),
    ],
  },
  {
    title: "Views",
    from: "views",
    hint: "CREATE MATERIALIZED VIEW name AS SELECT …",
    columns: [
      name("view_name"),
      text("Table", "table_name"),
      STATE,
      number("Lag", "lag"),
      number("Size", "size_bytes", size),
    ],
  },
  {
    title: "Sources",
    from: "sources",
    hint: "CREATE SOURCE name FROM TOPIC 'topic' INTO table",
    columns: [
      name("source_name"),
      text("Topic", "topic"),
      text("Table", "table_name"),
      text("Format", "format"),
      STATE,
      number("Lag", "lag"),
      number("Rows", "rows"),
      number("Rejects", "rejects"),
      number("Lost", "lost"),
    ],
  },
  {
    title: "Shards",
    from: "shards",
    columns: [
      text("Shard", "shard"),
      text("Node", "node"),
      STATE,
      number("Offset", "applied_offset"),
      number("Lag", "lag_records"),
      number("Behind by", "lag_ms", (millis) => duration(millis * 1000)),
    ],
  },
].map((section) => ({ ...section, body: element("div", element("p.note", "Loading…")) }));

const REMARKS = { failure: "error", warning: "warning", detail: "warning", advice: "advice" };

byId("status-page").append(
  ...SECTIONS.map(({ title, from, body }) =>
    element("section.card", { id: from }, element("h2", title, element("small", `system_views.${from}`)), body),
  ),
);

export function showStatus(signal) {
  SECTIONS.forEach((section) => poll(() => refresh(section), 2000, signal));
}

/** What has not changed stays, so that a piece of advice can be selected and copied. */
async function refresh(section) {
  const content = await allRows(`SELECT * FROM system_views.${section.from}`).then(
    (rows) => draw(section, rows),
    (failure) => element("p.error", failure.message),
  );
  if (!content.isEqualNode(section.body.firstChild)) {
    section.body.replaceChildren(content);
  }
}

function draw({ columns, hint }, rows) {
  if (!rows.length) {
    return element("p.note", "None yet. ", element("code", hint));
  }
  const remarks = (row) =>
    Object.entries(REMARKS)
      .filter(([key]) => row[key])
      .map(([key, style]) =>
        element("tr.remark", element("td", { colSpan: columns.length }, element(`p.${style}`, row[key]))),
      );
  return table(
    columns.map(({ title, kind }) => element(`th.${kind}`, title)),
    rows.sort(inOrder).flatMap((row) => [
      element(
        "tr",
        columns.map(({ kind, show }) => element(`td.${kind}`, show(row))),
      ),
      ...remarks(row),
    ]),
  );
}

/** The server sorts partitions by their tokens. */
function inOrder(a, b) {
  return "shard" in a ? a.shard - b.shard : a.keyspace_name.localeCompare(b.keyspace_name);
}
