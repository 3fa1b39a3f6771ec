// The live page's two lines to `navsim serve`: frames come in, and commands go out.
import { notify } from "viewer/dom.js";
import { Part } from "viewer/part.js";

/** @param {string} path It is relative, and passes on the page's `?token=`. */
const urlOf = (path) => path + location.search;

/** @param {(part: Part) => void} take Called in order. */
export function followServer(take) {
  const stream = new EventSource(urlOf("viewer/stream"));
  let queue = Promise.resolve();
  stream.addEventListener("part", ({ data }) => {
    queue = queue.then(() => Part.unpack(data)).then(take);
  });
  stream.onopen = () => notify("problem", "");
  stream.onerror = () =>
    notify(
      "problem",
      stream.readyState === EventSource.CLOSED
        ? "The server refuses this viewer. Close other viewers, or check the token, and reload."
        : "The server does not answer. Trying again…",
    );
}

/**
 * @param {object} command As in a scenario.
 * @returns {Promise<{ status: string, message?: string, events?: Record<string, unknown>[] }>}
 */
export async function sendCommand(command) {
  try {
    return await (await fetch(urlOf("api/commands"), { method: "POST", body: JSON.stringify(command) })).json();
  } catch {
    return { status: "error", message: "The server does not answer." };
  }
}
