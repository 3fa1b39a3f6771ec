// The live page's connection to `navsim serve`: a stream of frames comes in, and commands go out.
import { notify } from "viewer/dom.js";
import { Chunk } from "viewer/chunk.js";

/** @typedef {{ npc: number, givenAt: number, outcome: string, reason: string }} Outcome How an order ended. */
/**
 * @typedef {object} Message As viewer/live_encoder.cpp writes it.
 * @property {number} sent Milliseconds on the server's clock.
 * @property {Outcome[]} outcomes
 * @property {string} chunk
 */
/**
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} [message]
 * @property {number} [tick]
 * @property {Record<string, unknown>[]} [events]
 */

/** @param {string} path It is relative, and passes on the page's `?token=`. */
const urlOf = (path) => path + location.search;

// In milliseconds.
const MOST_BEHIND = 1500;
const RETRY_AFTER = 1000;
const CHECK_EVERY = 500;
const LONGEST_SILENCE = 3000;

const STOPPED = "The server has stopped, or cannot be reached.";

/** Starts over, on whichever server now has the port. That one asks for its token if it needs to. */
function reload() {
  history.replaceState(null, "", "#");
  location.reload();
}

/**
 * Gives the data of server-sent events, in batches of all that has come.
 * @param {ReadableStream<Uint8Array>} body
 * @param {() => void} onData Called for any part of an event, so also while a large one is on its way.
 */
async function* batchesOf(body, onData) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + decoder.decode(read.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    const batch = lines.filter((line) => line.startsWith("data: ")).map((line) => line.slice("data: ".length));
    if (rest || batch.length > 0) onData();
    yield batch;
  }
}

/** One stream's messages, which wait here to be unpacked. */
class Inbox {
  /** @type {Message[]} */
  waiting = [];
  isUnpacking = false;
  /** Whether a chunk with the map has come. Those before it are the end of the other viewers' stream. */
  hasStarted = false;
  /** The page's clock less the server's, as the quickest message showed it. */
  #clockOffset = Infinity;

  /** @param {Message} message */
  add(message) {
    this.#clockOffset = Math.min(this.#clockOffset, performance.now() - message.sent);
    this.waiting.push(message);
  }

  /** @param {Message} message Gives the time that it was sent, on the page's clock. */
  timeOf({ sent }) {
    return sent + this.#clockOffset;
  }
}

export class Connection {
  /** @type {(chunks: Chunk[]) => void} Called in order. After a break, the first chunk has the whole map. */
  onChunks = () => {};
  /** @type {(outcomes: Outcome[]) => void} After a break, it gets the recent ones again. */
  onOutcomes = () => {};
  #stream = new AbortController();
  /** When the newest chunk that the page has was sent. */
  #newestAt = -Infinity;
  /** In milliseconds. It is counted by a timer, so that a page that was frozen does not blame the server. */
  #silence = 0;
  #isStopped = false;
  #manifest;

  /** @param {import("viewer/player.js").Manifest} manifest */
  constructor(manifest) {
    this.#manifest = manifest;
    // A browser allows six connections to a server across all its tabs, so a hidden tab closes its stream.
    document.addEventListener("visibilitychange", () => this.#connect());
    setInterval(() => this.#checkSilence(), CHECK_EVERY);
    this.#connect();
  }

  /** Whether the page's newest frame is the world's present. */
  get isCurrent() {
    return (
      !this.#isStopped && performance.now() - this.#newestAt < MOST_BEHIND + 1000 / this.#manifest.tickRate
    );
  }

  /**
   * It has no time limit, since a server that wakes up carries out what it was sent, however late.
   * @param {object} command As in a scenario.
   * @param {(why: string) => void} onDelay Called while the reply is overdue.
   * @returns {Promise<Reply>}
   */
  async send(command, onDelay) {
    if (this.#isStopped) return { status: "error", message: `Not sent. ${STOPPED}` };
    const timer = setInterval(() => {
      const advice = this.isCurrent ? " A browser has six connections to it, so close other live pages." : "";
      onDelay(`The server has not answered yet, and may still carry it out.${advice}`);
    }, LONGEST_SILENCE);
    try {
      const response = await fetch(urlOf("api/commands"), { method: "POST", body: JSON.stringify(command) });
      return await response.json();
    } catch {
      return { status: "error", message: `No answer came. ${STOPPED}` };
    } finally {
      clearInterval(timer);
    }
  }

  /** Drops the stream and its backlog, and opens a new one, which starts at the present. */
  async #connect() {
    this.#stream.abort();
    const { signal } = (this.#stream = new AbortController());
    this.#silence = 0;
    while (!document.hidden && !signal.aborted) {
      const refusal = await this.#follow(signal).catch(() => "");
      if (signal.aborted) return;
      this.#isStopped = !refusal;
      this.#silence = 0;
      notify("problem", `${refusal || STOPPED} Trying again…`);
      await new Promise((done) => setTimeout(done, RETRY_AFTER));
    }
  }

  /** @param {AbortSignal} signal Reads one stream to its end. Gives the reason, if the server refuses it. */
  async #follow(signal) {
    const response = await fetch(urlOf("viewer/stream"), { signal });
    if (response.status === 401) return this.#leave();
    if (!response.ok || !response.body)
      return `The server refuses this viewer: ${(await response.json()).message}.`;
    const inbox = new Inbox();
    for await (const batch of batchesOf(response.body, () => (this.#silence = 0))) {
      for (const data of batch) {
        const gap = data.indexOf(" ");
        if (data.slice(0, gap) !== this.#manifest.server) return this.#leave();
        /** @type {Message} */
        const message = JSON.parse(data.slice(gap));
        this.#isStopped = false;
        notify("problem", "");
        inbox.add(message);
        this.onOutcomes(message.outcomes);
      }
      if (!inbox.isUnpacking) this.#unpack(inbox, signal);
    }
    return "";
  }

  /**
   * Unpacking a chunk takes several turns of the event loop, each of which may wait for a slow frame to be
   * drawn. So all the chunks that wait are unpacked together.
   * @param {Inbox} inbox
   * @param {AbortSignal} signal
   */
  async #unpack(inbox, signal) {
    inbox.isUnpacking = true;
    while (inbox.waiting.length > 0) {
      const messages = inbox.waiting.splice(0);
      const chunks = await Promise.all(messages.map(({ chunk }) => Chunk.unpack(chunk)));
      if (signal.aborted) return;
      const start = chunks.findIndex(({ header }) => header.start);
      if (!inbox.hasStarted && start < 0) continue;
      this.#newestAt = inbox.timeOf(messages[messages.length - 1]);
      this.onChunks(chunks.slice(inbox.hasStarted ? 0 : start));
      // A large map is slow to unpack, and would be just as slow in a new stream.
      if (inbox.hasStarted && !this.isCurrent) return void this.#connect();
      inbox.hasStarted = true;
    }
    inbox.isUnpacking = false;
  }

  #leave() {
    this.#stream.abort();
    reload();
    return "";
  }

  #checkSilence() {
    this.#silence = document.hidden ? 0 : this.#silence + CHECK_EVERY;
    if (this.#silence >= LONGEST_SILENCE)
      notify("problem", "The server is not answering, so this picture is old. Waiting for it…");
  }
}
