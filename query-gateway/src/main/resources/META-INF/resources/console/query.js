// The query page: runs what is in the editor, and lists the answers.

import { Failure } from "./api.js";
import { quote } from "./cql.js";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Answer } from "./results.js";
import { refreshSchema, schema } from "./schema.js";

const MOST_ANSWERS_SHOWN = 50;
const EXAMPLE = `CREATE KEYSPACE IF NOT EXISTS example WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
USE example;
CREATE TABLE IF NOT EXISTS users (id int PRIMARY KEY, email text, city text);
CREATE GLOBAL INDEX IF NOT EXISTS ON users (email);
INSERT INTO users (id, email, city) VALUES (1, 'ada@example.com', 'London');
INSERT INTO users (id, email, city) VALUES (2, 'rui@example.com', 'Lisbon');
SELECT * FROM users WHERE email = 'ada@example.com';`;

const keyspace = byId("keyspace");
const results = byId("results");
const ACTIONS = {
  run: () => run(editor.current()),
  "run-all": () => run(editor.all()),
  explain: () => run(editor.current().slice(-1).map(explained)),
};
const editor = new Editor(byId("editor"), () => keyspace.value, {
  "Ctrl-Enter": ACTIONS.run,
  "Cmd-Enter": ACTIONS.run,
  "Shift-Ctrl-Enter": ACTIONS["run-all"],
  "Shift-Cmd-Enter": ACTIONS["run-all"],
  "Alt-Enter": ACTIONS.explain,
});

let running;

export const showQuery = () => editor.show();

/** Runs a statement for the schema browser. */
export function browse(cql) {
  editor.append(cql);
  run(editor.current());
}

function explained({ from, text }) {
  const prefix = "EXPLAIN ANALYZE ";
  const old = text.match(/^(?:explain\s+(?:analyze\s+)?)?/i)[0];
  return { from: from + old.length - prefix.length, text: prefix + text.slice(old.length) };
}

async function run(statements) {
  if (running || !statements.length) {
    return;
  }
  setRunning(new AbortController());
  results.replaceChildren();
  editor.show();
  try {
    for (const [done, statement] of statements.entries()) {
      if (!(await runOne(statement, running.signal))) {
        const left = statements.length - done - 1;
        results.append(left ? element("p.note", `Statements after this one were not run: ${left}.`) : "");
        break;
      }
    }
    results.lastElementChild.scrollIntoView({ block: "nearest" });
    await refreshSchema().catch((error) => error instanceof Failure || reportError(error));
  } finally {
    setRunning(undefined);
  }
}

async function runOne(statement, signal) {
  const answer = new Answer(statement.text, keyspace.value || undefined);
  results.append(answer.node);
  if (results.children.length > MOST_ANSWERS_SHOWN) {
    results.firstElementChild.remove();
  }
  const { page, failure } = await answer.load(signal);
  if (page?.keyspace) {
    choose(page.keyspace);
  }
  const [, line, column] = failure?.message.match(/^line (\d+):(\d+)/) ?? [];
  if (line) {
    const earlierLines = statement.text.split("\n").slice(0, line - 1);
    editor.pointAt(statement.from + earlierLines.reduce((sum, text) => sum + text.length + 1, Number(column)));
  }
  return !failure;
}

function setRunning(controller) {
  running = controller;
  Object.keys(ACTIONS).forEach((id) => (byId(id).disabled = Boolean(running)));
  byId("stop").hidden = !running;
}

/** USE may name a keyspace so new that the list lacks it. */
function choose(name) {
  const names = new Set([...schema.keyspaces.map((each) => each.name), name].filter(Boolean));
  keyspace.replaceChildren(new Option("none", ""), ...[...names].map((each) => new Option(quote(each), each)));
  keyspace.value = name;
}

Object.entries(ACTIONS).forEach(([id, action]) => byId(id).addEventListener("click", action));
byId("stop").addEventListener("click", () => running?.abort());
byId("example").addEventListener("click", () => {
  editor.append(EXAMPLE);
  results.replaceChildren(element("p.welcome", "Press Run all, and then Explain analyze."));
});
schema.addEventListener("change", () => choose(keyspace.value));
// Only at the start: later, a change of keyspace would send the user's statements somewhere else.
schema.addEventListener(
  "change",
  () => {
    const own = schema.keyspaces.filter((each) => !each.system);
    choose(keyspace.value || (own.length === 1 ? own[0].name : ""));
  },
  { once: true },
);
