// The rows of EXPLAIN as a tree, with the shards that each step asked.

import { allRows } from "./api.js";
import { element } from "./dom.js";
import { counted, duration } from "./format.js";

export async function drawPlan(steps) {
  const shardCount = Math.max(
    await countShards(),
    ...steps.flatMap((step) => step.shards ?? []).map((shard) => shard + 1),
  );
  const children = Map.groupBy(
    steps.filter((step) => step.operator !== "Advice"),
    (step) => step.parent,
  );
  const totalMicros = steps[0].micros;
  const branch = (parent) =>
    children.has(parent) &&
    element(
      "ul",
      children.get(parent).map((step) => element("li", stepNode(step, shardCount, totalMicros), branch(step.id))),
    );
  return element(
    "div.plan",
    branch(null),
    steps.filter((step) => step.operator === "Advice").map((step) => element("p.advice", step.detail)),
  );
}

/** 0 for a role that may not read the table. The plan then shows the shards up to the last that it names. */
const countShards = () =>
  allRows("SELECT DISTINCT shard FROM system_views.shards").then(
    (rows) => rows.length,
    () => 0,
  );

function stepNode({ operator, detail, shards, entries, rows, micros }, shardCount, totalMicros) {
  return element(
    "div.step",
    element("div.what", element("strong", operator), " ", element("span", detail)),
    element("div.shards", shards && shardStrip(shards, shardCount)),
    micros !== null &&
      element(
        "div.cost",
        element("span", counted(entries, "entry", "entries")),
        element("span", counted(rows, "row")),
        element("span.time", duration(micros), element("progress", { value: micros, max: totalMicros || 1 })),
      ),
  );
}

function shardStrip(asked, shardCount) {
  return Array.from({ length: shardCount }, (unused, shard) =>
    asked.includes(shard)
      ? element("span.shard.asked", { title: `Shard ${shard} was asked` }, String(shard))
      : element("span.shard", { title: `Shard ${shard} was not asked` }),
  );
}
