// Work that repeats.

import { Failure } from "./api.js";

/** Runs the task now and after each pause, until the signal. A tab that nobody sees asks the server nothing. */
export async function poll(task, pauseMillis, signal) {
  while (!signal?.aborted) {
    if (document.hidden) {
      await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
    } else {
      // The header already tells of a lost server.
      await task().catch((error) => error instanceof Failure || reportError(error));
      await new Promise((done) => setTimeout(done, pauseMillis));
    }
  }
}
