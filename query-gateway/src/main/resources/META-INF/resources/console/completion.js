// What could come at the cursor: names from the schema, then keywords.

import { quote, tokens, unquote } from "./cql.js";
import { RESERVED, TYPES, UNRESERVED } from "./keywords.js";
import { schema } from "./schema.js";

const BEFORE_A_TABLE = new Set(["from", "into", "update", "table", "truncate", "on", "view", "describe", "desc"]);
const BEFORE_A_KEYSPACE = new Set(["use", "keyspace"]);
/** Offered first, since "fr" more often means FROM than FROZEN. */
const COMMON = [
  "select",
  "from",
  "where",
  "and",
  "insert",
  "into",
  "values",
  "create",
  "table",
  "update",
  "set",
  "delete",
  "limit",
];

/**
 * The choices, as {text, kind}, for the word that is being typed.
 * `before` and `after` are the rest of the statement, on each side of that word.
 */
export function choices(before, word, after, currentKeyspace) {
  const earlier = tokens(before).map((token) => token.text);
  const previous = earlier.at(-1)?.toLowerCase();
  const keyspace = findKeyspace(previous === "." ? unquote(earlier.at(-2) ?? "") : currentKeyspace);
  let all;
  if (previous === "." || previous === "index") {
    const indexes = (keyspace?.tables ?? []).flatMap((table) => table.indexes);
    const wantsIndex = previous === "index" || earlier.at(-3)?.toLowerCase() === "index";
    all = wantsIndex ? names(indexes, "index") : [...tableNames(keyspace), ...names(keyspace?.types, "type")];
  } else if (BEFORE_A_KEYSPACE.has(previous)) {
    all = names(schema.keyspaces, "keyspace");
  } else if (BEFORE_A_TABLE.has(previous)) {
    all = [...tableNames(keyspace), ...names(schema.keyspaces, "keyspace")];
  } else {
    const table = tableOf([...earlier, ...tokens(after).map((token) => token.text)], currentKeyspace);
    all = (table?.columns ?? []).map((column) => ({ text: quote(column.name), kind: column.type }));
  }
  const start = (text) => text.replace(/^"/, "").toLowerCase();
  return [...all, ...(previous === "." || (all.length && word.length < 2) ? [] : keywords())].filter((choice) =>
    start(choice.text).startsWith(start(word)),
  );
}

function tableOf(words, currentKeyspace) {
  return words.flatMap((word, at) => {
    const [first = "", dot, second = ""] = words.slice(at + 1, at + 4);
    const [keyspace, name] = dot === "." ? [unquote(first), unquote(second)] : [currentKeyspace, unquote(first)];
    return BEFORE_A_TABLE.has(word.toLowerCase())
      ? (findKeyspace(keyspace)?.tables.filter((table) => table.name === name) ?? [])
      : [];
  })[0];
}

const findKeyspace = (name) => schema.keyspaces.find((keyspace) => keyspace.name === name);

const names = (things = [], kind) =>
  things.map((thing) => ({ text: quote(thing.name), kind: thing.isView ? "view" : kind }));

const tableNames = (keyspace) => names(keyspace?.tables, "table");

const keywords = () => [
  ...[...new Set([...COMMON, ...RESERVED, ...UNRESERVED])].map((word) => ({ text: word.toUpperCase(), kind: "" })),
  ...[...TYPES].map((text) => ({ text, kind: "type" })),
];
