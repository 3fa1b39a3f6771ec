// The live page's two lines to `navsim serve`: frames come in, and commands go out.
import { notify } from "viewer/dom.js";
import { Part } from "viewer/part.js";

/** @param {string} path It is relative, and passes on the page's `?token=`. */
const urlOf = (path) => path + location.search;

const PATIENCE_MILLISECONDS = 8000;

/**
 * @param {string} server What the page's own server calls itself.
 * @param {(part: Part) => void} take Called in order. After any break, it gets an opening first.
 */
export function followServer(server, take) {
  /** @type {EventSource | undefined} */
  let stream;
  let queue = Promise.resolve();
  let hasOpened = false;
  /** @param {string} data */
  const receive = async (data) => {
    const [sender, base64] = data.split(" ");
    // Another server has taken the port, perhaps with another map.
    if (sender !== server) {
      stream?.close();
      history.replaceState(null, "", "#");
      return location.reload();
    }
    const part = await Part.unpack(base64);
    hasOpened ||= Boolean(part.notes.opening);
    if (hasOpened) take(part);
  };
  // A browser has six connections to a server for all its tabs, so a hidden tab gives its own up.
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(urlOf("viewer/stream"));
    stream.addEventListener("part", ({ data }) => (queue = queue.then(() => receive(data))));
    stream.onopen = () => {
      queue = queue.then(() => void (hasOpened = false));
      notify("problem", "");
    };
    stream.onerror = () =>
      notify(
        "problem",
        stream?.readyState === EventSource.CLOSED
          ? "The server refuses this viewer. Close other viewers, or check the token, and reload."
          : "The server does not answer. Trying again…",
      );
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

/**
 * @param {object} command As in a scenario.
 * @returns {Promise<{ status: string, message?: string, events?: Record<string, unknown>[] }>}
 */
export async function sendCommand(command) {
  try {
    return await (
      await fetch(urlOf("api/commands"), {
        method: "POST",
        body: JSON.stringify(command),
        signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
      })
    ).json();
  } catch {
    return {
      status: "error",
      message: "The server does not answer. A browser reaches it from at most five windows at once.",
    };
  }
}
