// What the console knows of CQL's text: tokens, where statements end, and how names are quoted.

import { element } from "./dom.js";
import { CONSTANTS, RESERVED, TYPES, UNRESERVED } from "./keywords.js";

const anyOf = (words) => new RegExp(`(?:${[...words].join("|")})\\b`, "i");

CodeMirror.defineSimpleMode("cql", {
  start: [
    { regex: /(?:--|\/\/).*/, token: "comment" },
    { regex: /\/\*/, token: "comment", next: "comment" },
    { regex: /'/, token: "string", next: "string" },
    { regex: /\$\$/, token: "string", next: "dollars" },
    { regex: /"/, token: "quoted", next: "quoted" },
    { regex: /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d[\w.]*/i, token: "number" },
    { regex: anyOf(CONSTANTS), token: "number" },
    { regex: anyOf([...RESERVED, ...UNRESERVED]), token: "keyword" },
    { regex: anyOf(TYPES), token: "type" },
    { regex: /\w+/, token: "variable" },
  ],
  comment: [
    { regex: /.*?\*\//, token: "comment", next: "start" },
    { regex: /.+/, token: "comment" },
  ],
  string: [
    { regex: /[^']+|''/, token: "string" },
    { regex: /'/, token: "string", next: "start" },
  ],
  dollars: [
    { regex: /.*?\$\$/, token: "string", next: "start" },
    { regex: /.+/, token: "string" },
  ],
  quoted: [
    { regex: /[^"]+|""/, token: "quoted" },
    { regex: /"/, token: "quoted", next: "start" },
  ],
});

/** Every part of the text, with its offset. A string or quoted name is one token. */
function parts(text) {
  const all = [];
  let from = 0;
  CodeMirror.runMode(text, "cql", (part, style) => {
    const last = all.at(-1);
    if (last && last.style === style && (style === "string" || style === "quoted")) {
      last.text += part;
    } else {
      all.push({ text: part, style, from });
    }
    from += part.length;
  });
  return all;
}

/** The tokens, without space and comments. */
export const tokens = (text) => parts(text).filter((part) => part.style !== "comment" && part.text.trim());

export const highlighted = (text) =>
  element(
    "code.cm-s-manto",
    parts(text).map((part) => (part.style ? element(`span.cm-${part.style}`, part.text) : part.text)),
  );

/** The statements, as {from, to, text}. A batch is one, and the last needs no semicolon. */
export function statements(text) {
  const ranges = [];
  let open = false;
  let inBatch = false;
  for (const token of tokens(text)) {
    const word = token.text.toLowerCase();
    if (!open && word === ";") {
      continue;
    }
    if (!open) {
      ranges.push({ from: token.from });
    }
    inBatch = open ? inBatch && word !== "apply" : word === "begin";
    open = inBatch || word !== ";";
    ranges.at(-1).to = token.from + token.text.length;
  }
  return ranges.map((range) => ({ ...range, text: text.slice(range.from, range.to) }));
}

export const quote = (name) =>
  /^[a-z][a-z0-9_]*$/.test(name) && !RESERVED.has(name) && !CONSTANTS.has(name)
    ? name
    : `"${name.replaceAll('"', '""')}"`;

export const qualified = (keyspace, name) => `${quote(keyspace)}.${quote(name)}`;

/** The name that a token spells. */
export const unquote = (text) => (text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text.toLowerCase());

export const mayHoldPassword = (text) => /password|\b(?:create|alter)\s+(?:role|user)\b/i.test(text);
