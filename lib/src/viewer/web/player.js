// Where the viewer is in the run, and what is selected. The URL's fragment holds both.
import { isCommand } from "viewer/chunk.js";
import { grouped } from "viewer/dom.js";

/** @typedef {import("viewer/run.js").Run} Run */
/** @typedef {import("viewer/run.js").Agent} Agent */
/**
 * @typedef {object} Manifest What the page holds, as viewer/page.cpp writes it.
 * @property {string} title
 * @property {number} tickRate
 * @property {number} stride
 * @property {string[]} sources A name for each run; none if the page is live.
 * @property {boolean[]} hasCommands For each run. A trace has none.
 * @property {number} chunks Their number in all the runs, which shows a file that was cut short.
 * @property {{ tick: number, expectation: string, detail: string, npc: number, bug: number }[]} failed
 * @property {{ tick: number, part: string, id: string, summary: string } | null} difference
 * @property {string} note
 * @property {string} server
 */
/**
 * @typedef {object} Mark
 * @property {number} tick
 * @property {"recovery" | "refusal" | "failed expectation" | "first difference"} kind
 * @property {string} text
 * @property {Agent | null} agent
 */

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64];

/** @type {Record<string, Mark["kind"] | undefined>} */
export const MARKED_EVENTS = {
  stuck: "recovery",
  teleported: "recovery",
  gave_up: "recovery",
  bug_stuck: "recovery",
  command_rejected: "refusal",
  bot_navigate_failed: "refusal",
};

/**
 * @param {string} kind
 * @param {unknown} id
 * @returns {Agent | null}
 */
export function agentOf(kind, id) {
  return (kind === "npc" || kind === "bug") && Number(id) > 0 ? { kind, id: Math.floor(Number(id)) } : null;
}

export class Player {
  /** In ticks. It has a fraction while the run plays. */
  time;
  speed = 1;
  isPlaying = false;
  isFollowing = false;
  /** Whether a live page keeps up with its newest frame. */
  isAtPresent = false;
  /** Whether that frame is the world's present, which it is not while the server is silent. */
  isCurrent = () => true;
  /** Why the page does not show what was asked for. The next move in time clears it. */
  notice = "";
  /** @type {Agent | null} */
  selection = null;
  /** Called after any change. */
  onChange = () => {};
  /** @type {{ tick?: number, marks: Mark[] }} */
  #marked = { marks: [] };

  /**
   * @param {Manifest} manifest
   * @param {Run} run
   * @param {Run} [other] The run that is overlaid.
   */
  constructor(manifest, run, other) {
    this.manifest = manifest;
    this.tickRate = manifest.tickRate;
    this.run = run;
    this.other = other;
    this.runs = other ? [run, other] : [run];
    this.isLive = manifest.sources.length === 0;
    this.time = run.first;
    /** @type {Mark[]} One for each of `manifest.failed`. */
    this.failures = manifest.failed.map(({ tick, detail, npc, bug }) => {
      return {
        tick,
        kind: "failed expectation",
        text: detail,
        agent: agentOf("npc", npc) ?? agentOf("bug", bug),
      };
    });
  }

  get first() {
    return this.run.first;
  }

  get last() {
    return Math.max(this.run.last, this.other?.last ?? 0);
  }

  /** The tick of the frame that is shown. The clock, the panel and the URL all go by it. */
  get tick() {
    return Math.max(this.first, ...this.#ticksNear(this.time).filter((near) => near <= this.time));
  }

  /** Ticks from frame to frame. */
  get stride() {
    if (!this.isLive) return this.manifest.stride;
    // The median of the last gaps, since the server sends an extra frame whenever a viewer joins.
    const frames = this.run.frames.slice(-8);
    const gaps = frames
      .slice(1)
      .flatMap(({ tick }, i) => (frames[i].isBeforeGap ? [] : [tick - frames[i].tick]));
    return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 1;
  }

  /** A live page keeps a little behind the newest frame, so that there is always one to move toward. */
  get lag() {
    return this.tickRate / 10 + 1.5 * this.stride;
  }

  /** In tick order. */
  get marks() {
    const { run, manifest } = this;
    if (this.#marked.tick === run.last) return this.#marked.marks;
    const marks = [...this.failures];
    if (
      manifest.difference &&
      manifest.difference.tick >= this.first &&
      manifest.difference.tick <= this.last
    ) {
      const { tick, part, id, summary } = manifest.difference;
      marks.push({ tick, kind: "first difference", text: summary, agent: agentOf(part, id) });
    }
    /** @type {Map<string, Agent | null>} Whom each refused command was for, which its event does not say. */
    const refused = new Map();
    for (const event of run.notable) {
      const { tick, type, fields } = event;
      const agent = agentOf("npc", fields.npc) ?? agentOf("bug", fields.bug);
      const key = `${tick} ${fields.rejected ?? fields.message}`;
      if (isCommand(event) && !refused.has(key)) refused.set(key, agent);
      const kind = MARKED_EVENTS[type];
      const text = `${fields.npc ? `NPC ${fields.npc} ` : ""}${type} ${fields.action ?? fields.reason ?? fields.error ?? ""}`;
      if (kind) marks.push({ tick, kind, text, agent: agent ?? refused.get(key) ?? null });
    }
    this.#marked = { tick: run.last, marks: marks.sort((a, b) => a.tick - b.tick) };
    return marks;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(this.first, Math.min(this.last, time));
    this.onChange();
  }

  /** @param {number} tick Pauses at the first frame that is no earlier. */
  show(tick) {
    this.isPlaying = this.isAtPresent = false;
    this.notice = "";
    this.seek(Math.min(...this.#ticksNear(tick).filter((near) => near >= tick)));
  }

  /** @param {number} tick */
  covers(tick) {
    return tick >= this.first && this.runs.some((run) => run.covers(tick));
  }

  /** @param {number} tick As show(), for a tick that the user named. It says so if the page lacks that tick. */
  visit(tick) {
    if (this.covers(tick)) {
      this.show(tick);
      if (this.tick !== tick)
        this.notice = `Tick ${grouped(tick)} is thinned out of this page. This is tick ${grouped(this.tick)}.`;
    } else {
      const range = `, which has ticks ${grouped(this.first)} to ${grouped(this.last)}`;
      this.notice = `Tick ${grouped(tick)} is not on this page${this.isLive ? "" : range}.`;
      this.onChange();
    }
  }

  /** @param {number} ticks Moves by that many, or on to the first frame beyond. It may be negative. */
  step(ticks) {
    const wanted = this.tick + ticks;
    const before = this.#ticksNear(wanted).filter((near) => near <= wanted);
    this.show(ticks > 0 ? wanted : Math.max(...before, this.first));
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    if (!isPlaying) return this.step(0);
    this.isPlaying = true;
    this.notice = "";
    this.seek(this.time >= this.last && !this.isLive ? this.first : this.time);
  }

  toEnd() {
    if (!this.isLive) return this.show(this.last);
    this.notice = "";
    if (this.isAtPresent) return;
    this.isPlaying = this.isAtPresent = true;
    this.speed = 1;
    this.#playTo(this.last - this.lag);
  }

  /** @param {number} seconds Real time since the last call. */
  advance(seconds) {
    const behind = this.last - this.lag - this.time;
    this.isAtPresent = this.isLive && this.speed >= 1 && (this.isAtPresent || behind <= 0);
    if (this.isAtPresent) {
      // A little lag is made up smoothly, and more is skipped.
      const share = behind > this.tickRate / 2 ? 1 : Math.min(1, 3 * seconds);
      this.speed = 1;
      this.#playTo(this.time + Math.max(0, (1 - share) * seconds * this.tickRate + share * behind));
    } else {
      this.#playTo(this.time + seconds * this.tickRate * this.speed);
    }
    if (this.time >= this.last && !this.isLive) this.isPlaying = false;
  }

  /**
   * Takes a live page's new frames, and forgets the old ones.
   * @param {import("viewer/chunk.js").Chunk[]} chunks
   * @param {number} seconds How much history is kept.
   */
  extend(chunks, seconds) {
    const { run } = this;
    for (const chunk of chunks) run.add(chunk);
    if (this.isAtPresent) this.advance(0);
    const oldest = this.last - seconds * this.tickRate;
    run.forget(oldest, this.time);
    if (!this.isPlaying && this.time < oldest)
      this.notice = `Paused at tick ${grouped(this.tick)}. The page keeps only the last ${seconds} s, so what came next is gone.`;
    this.onChange();
  }

  /** @param {number} time As seek(), but it jumps over ticks that a live page does not have. */
  #playTo(time) {
    const { run, tick } = this;
    const isInGap = run.frameAt(time).isBeforeGap && !run.covers(time);
    this.seek(isInGap ? run.frames[run.indexAt(time) + 1].tick : time);
    if (isInGap && !this.isAtPresent)
      this.notice = `Skipped from tick ${grouped(tick)} to ${grouped(this.tick)}: the page lacks those between.`;
  }

  /** @param {Agent | null} agent */
  select(agent) {
    if (!agent || !this.isSelected(agent)) this.selection = agent && { kind: agent.kind, id: agent.id };
    this.isFollowing &&= agent !== null;
    this.onChange();
  }

  /** @param {Agent} agent */
  isSelected({ kind, id }) {
    return this.selection?.id === id && this.selection.kind === kind;
  }

  /** The URL's fragment, such as `#tick=412&npc=17`. It has no tick while a live page shows the present. */
  get fragment() {
    const { selection } = this;
    const keys = [
      this.isAtPresent ? "" : `tick=${this.tick}`,
      selection ? `${selection.kind}=${selection.id}` : "",
    ];
    return `#${keys.filter(Boolean).join("&")}`;
  }

  set fragment(text) {
    const keys = new URLSearchParams(text.slice(1));
    const tick = Math.floor(Number(keys.get("tick") || NaN));
    if (!Number.isNaN(tick)) {
      if (!this.isLive) this.show(tick);
      this.visit(tick);
    }
    const agent = agentOf("npc", keys.get("npc")) ?? agentOf("bug", keys.get("bug"));
    const isKnown = agent && this.runs.some((run) => run.has(agent));
    if (agent && !isKnown) this.notice += ` This page has no ${agent.kind.replace("npc", "NPC")} ${agent.id}.`;
    this.select(isKnown ? agent : null);
  }

  /** @param {number} time Gives the ticks of either run's frames around it. */
  #ticksNear(time) {
    return this.runs.flatMap((run) =>
      run.frames.slice(Math.max(0, run.indexAt(time) - 1), run.indexAt(time) + 2).map(({ tick }) => tick),
    );
  }
}
