// Starts the console, and shows the page that the address names.

import { showActivity, watchActivity } from "./activity.js";
import { connection } from "./api.js";
import { showStatus } from "./derived.js";
import { byId } from "./dom.js";
import { logIn } from "./login.js";
import { poll } from "./poll.js";
import { showQuery } from "./query.js";
import { refreshSchema } from "./schema.js";
import "./schema-browser.js";

const PAGES = new Map([
  ["query", showQuery],
  ["status", showStatus],
  ["activity", showActivity],
]);

let leaving = new AbortController();

function route() {
  const current = PAGES.has(location.hash.slice(1)) ? location.hash.slice(1) : "query";
  for (const name of PAGES.keys()) {
    byId(`${name}-page`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  leaving.abort();
  leaving = new AbortController();
  PAGES.get(current)(leaving.signal);
}

connection.addEventListener("lost", () => (byId("offline").hidden = false));
connection.addEventListener("answered", () => (byId("offline").hidden = true));

await logIn();
addEventListener("hashchange", route);
route();
poll(refreshSchema, 10_000);
watchActivity();
