// Manto's public HTTP API. The login lives in this module's memory and nowhere else.

/** Sends "answered", "lost" and "refused" (the login). */
export const connection = new EventTarget();

let authorization = {};

export class Failure extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export function useLogin(role, password) {
  const bytes = new TextEncoder().encode(`${role}:${password}`);
  authorization = { Authorization: `Basic ${btoa(String.fromCharCode(...bytes))}` };
}

/** One page. The options are the other fields of POST /v1/cql. */
export async function execute(cql, { signal, ...options } = {}) {
  const body = JSON.stringify({ cql, ...options });
  const headers = { ...authorization, "Content-Type": "application/json" };
  return JSON.parse(await request("v1/cql", { method: "POST", headers, body, signal }), keepDigits);
}

export async function allRows(cql) {
  const rows = [];
  let page = {};
  do {
    page = await execute(cql, { paging_state: page.paging_state });
    rows.push(...page.rows);
  } while (page.paging_state);
  return rows;
}

export const metricsText = () => request("q/metrics", { headers: { Accept: "text/plain" } });

/** A number that JavaScript would print in another way stays the text that the server sent. */
function keepDigits(key, value, { source }) {
  return typeof value === "number" && String(value) !== source ? JSON.rawJSON(source) : value;
}

async function request(path, options) {
  let response, text;
  try {
    // With credentials, the browser would answer a 401 with a login box of its own.
    response = await fetch(path, { ...options, credentials: "omit" });
    text = await response.text();
  } catch {
    options.signal?.throwIfAborted();
    connection.dispatchEvent(new Event("lost"));
    throw new Failure({ code: "UNAVAILABLE", message: "No answer from the server. A write may still take effect." });
  }
  connection.dispatchEvent(new Event("answered"));
  if (response.ok) {
    return text;
  }
  if (response.status === 401) {
    connection.dispatchEvent(new Event("refused"));
  }
  throw new Failure(
    response.headers.get("Content-Type")?.startsWith("application/json")
      ? JSON.parse(text)
      : { code: "UNAVAILABLE", message: `The answer was HTTP status ${response.status}.` },
  );
}
