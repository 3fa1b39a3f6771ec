// The live page's connection to `navsim serve`: a stream of frames comes in, and commands go out.
import { notify } from "viewer/dom.js";
import { Chunk } from "viewer/chunk.js";

/** @param {string} path It is relative, and passes on the page's `?token=`. */
const urlOf = (path) => path + location.search;

const TIMEOUT_MILLISECONDS = 8000;

/**
 * @param {string} server The instance id of the server that sent the page.
 * @param {(chunk: Chunk) => void} take Called in order. After a break, the first chunk has the whole map.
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
    const chunk = await Chunk.unpack(base64);
    hasOpened ||= Boolean(chunk.header.start);
    if (hasOpened) take(chunk);
  };
  // A browser allows six connections to a server across all its tabs, so a hidden tab closes its stream.
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(urlOf("viewer/stream"));
    stream.addEventListener("chunk", ({ data }) => (queue = queue.then(() => receive(data))));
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
        signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
      })
    ).json();
  } catch {
    return {
      status: "error",
      message: "The server does not answer. A browser reaches it from at most five windows at once.",
    };
  }
}
