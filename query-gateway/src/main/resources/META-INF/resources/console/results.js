// The answer to one statement, a page at a time.

import { execute } from "./api.js";
import { highlighted, mayHoldPassword } from "./cql.js";
import { button, element, table } from "./dom.js";
import { count, counted, duration, valueText } from "./format.js";
import { drawPlan } from "./plan.js";

const PAGE_ROWS = 100;
const NUMBER = /^(tinyint|smallint|int|bigint|varint|counter|decimal|float|double)$/;
const STOPPED = { code: "STOPPED", message: "Stopped waiting. A write may still take effect." };

export class Answer {
  #cql;
  #keyspace;
  #summary = element("span.note", "Running…");
  #pager = element("span.pager");
  #body = element("div");
  /** Where the page that is shown starts, and each one before it. */
  #trail = [{ row: 0 }];

  constructor(cql, keyspace) {
    this.#cql = cql;
    this.#keyspace = keyspace;
    const title = highlighted(mayHoldPassword(cql) ? `${cql.match(/^[^'$]{0,300}/)[0]}…` : cql.slice(0, 300));
    this.node = element("section.card.answer", element("div.bar", title, this.#summary, this.#pager), this.#body);
  }

  /** Shows the page or the failure, and returns it as {page} or {failure}. */
  async load(signal) {
    const started = performance.now();
    this.#pager.inert = true;
    try {
      const page = await this.#fetch(signal);
      const took = duration((performance.now() - started) * 1000);
      const [summary, content] = await this.#present(page);
      this.#summary.textContent = `${summary} · ${took}`;
      this.#body.replaceChildren(...(page.warnings ?? []).map((text) => element("p.warning", text)), content);
      this.#showPager(page);
      return { page };
    } catch (error) {
      const failure = signal?.aborted ? STOPPED : error;
      this.#summary.replaceChildren(element("span.badge.failed", failure.code ?? "ERROR"));
      this.#body.replaceChildren(element("p.error", failure.message));
      return { failure };
    } finally {
      this.#pager.inert = false;
    }
  }

  /** A page may be empty and yet not the last. */
  async #fetch(signal) {
    const size = /^desc/i.test(this.#cql) ? undefined : PAGE_ROWS;
    let page = { paging_state: this.#trail.at(-1).state };
    do {
      page = await execute(this.#cql, {
        keyspace: this.#keyspace,
        page_size: size,
        paging_state: page.paging_state,
        signal,
      });
    } while (!page.rows.length && page.paging_state);
    return page;
  }

  async #present({ columns, rows, paging_state: more }) {
    if (!columns.length) {
      return ["Done", ""];
    }
    if (/^explain/i.test(this.#cql)) {
      return ["Plan", await drawPlan(rows)];
    }
    if (/^desc/i.test(this.#cql) && columns.at(-1).name === "create_statement") {
      const text = rows.map((row) => row.create_statement).join("\n\n");
      return [counted(rows.length, "statement"), element("pre.scroll", highlighted(text))];
    }
    const before = this.#trail.at(-1).row;
    const summary =
      rows.length && (before || more)
        ? `Rows ${count(before + 1)} to ${count(before + rows.length)}`
        : counted(rows.length, before ? "more row" : "row");
    return [summary, grid(columns, rows)];
  }

  #showPager({ rows, paging_state: state }) {
    const trail = this.#trail;
    const turn = (label, newTrail, disabled) =>
      button(
        label,
        () => {
          this.#trail = newTrail;
          this.load();
        },
        { disabled },
      );
    this.#pager.replaceChildren(
      ...(state || trail.length > 1
        ? [
            turn("Previous", trail.slice(0, -1), trail.length === 1),
            turn("Next", [...trail, { state, row: trail.at(-1).row + rows.length }], !state),
          ]
        : []),
    );
  }
}

function grid(columns, rows) {
  const kind = (column) => (NUMBER.test(column.type) ? "number" : "text");
  return table(
    columns.map((column) => element(`th.${kind(column)}`, column.name, element("small", column.type))),
    rows.map((row) =>
      element(
        "tr",
        columns.map((column) => element(`td.${kind(column)}`, cell(row[column.name]))),
      ),
    ),
  );
}

function cell(value) {
  if (value === null) {
    return element("span.null", "null");
  }
  const text = valueText(value);
  return text.length > 120 || text.includes("\n")
    ? element("div.value.long", { tabIndex: 0, title: "Click to see all of it" }, text)
    : element("div.value", text);
}
