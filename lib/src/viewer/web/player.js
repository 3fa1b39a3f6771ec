// Where the viewer is in the run, and what is selected. The URL's fragment holds both.

/** @typedef {import("viewer/run.js").Run} Run */
/** @typedef {import("viewer/run.js").Agent} Agent */
/**
 * @typedef {object} Manifest What the page holds, as viewer/page.cpp writes it.
 * @property {string} title
 * @property {number} tickRate
 * @property {number} stride
 * @property {string[]} sources A name for each run; none if the page is live.
 * @property {number} chunks Their number in all the runs, which shows a file that was cut short.
 * @property {{ tick: number, expectation: string, detail: string }[]} failed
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
  /** @type {Agent | null} */
  selection = null;
  /** Called after any change. */
  onChange = () => {};
  /** @type {{ run?: Run, tick?: number, marks: Mark[] }} */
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
    this.isLive = manifest.sources.length === 0;
    this.time = run.first;
  }

  get first() {
    return this.run.first;
  }

  get last() {
    return Math.max(this.run.last, this.other?.last ?? 0);
  }

  get tick() {
    return Math.floor(this.time);
  }

  /** Ticks from frame to frame. */
  get stride() {
    if (!this.isLive) return this.manifest.stride;
    // The median of the last gaps, since the server sends an extra frame whenever a viewer joins.
    const ticks = this.run.frames.slice(-8).map(({ tick }) => tick);
    const gaps = ticks.slice(1).map((tick, i) => tick - ticks[i]);
    return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 1;
  }

  /** A live page keeps a little behind the newest frame, so that there is always one to move toward. */
  get lag() {
    return this.tickRate / 10 + 1.5 * this.stride;
  }

  get isAtPresent() {
    return this.isLive && this.isPlaying && this.last - this.time < this.lag + this.tickRate;
  }

  /** In tick order. */
  get marks() {
    const { run, manifest } = this;
    if (this.#marked.run === run && this.#marked.tick === run.last) return this.#marked.marks;
    /** @type {Mark[]} */
    const marks = manifest.failed.map(({ tick, detail }) => {
      const [, kind = "", id] = /\b(npc|bug) (\d+)/.exec(detail.toLowerCase()) ?? [];
      return { tick, kind: "failed expectation", text: detail, agent: agentOf(kind, id) };
    });
    if (
      manifest.difference &&
      manifest.difference.tick >= this.first &&
      manifest.difference.tick <= this.last
    ) {
      const { tick, part, id, summary } = manifest.difference;
      marks.push({ tick, kind: "first difference", text: summary, agent: agentOf(part, id) });
    }
    for (const { tick, type, fields } of run.notable) {
      const kind = MARKED_EVENTS[type];
      const text = `${fields.npc ? `NPC ${fields.npc} ` : ""}${type} ${fields.action ?? fields.reason ?? fields.error ?? ""}`;
      if (kind) marks.push({ tick, kind, text, agent: agentOf("npc", fields.npc) });
    }
    this.#marked = { run, tick: run.last, marks: marks.sort((a, b) => a.tick - b.tick) };
    return marks;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(this.first, Math.min(this.last, time));
    this.onChange();
  }

  /** @param {number} tick Pauses at the frame that shows it. */
  show(tick) {
    this.isPlaying = false;
    this.seek(Math.min(...this.#ticksNear(tick).filter((near) => near >= tick)));
  }

  /** @param {number} count 1 for the next frame, -1 for the previous one, or 0 for the one that is shown. */
  step(count) {
    const { time } = this;
    const before = this.#ticksNear(time).filter((near) => (count < 0 ? near < Math.floor(time) : near <= time));
    this.show(count > 0 ? this.tick + 1 : Math.max(...before, this.first));
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    if (!isPlaying) return this.step(0);
    this.isPlaying = true;
    this.seek(this.time >= this.last && !this.isLive ? this.first : this.time);
  }

  toEnd() {
    this.isPlaying = this.isLive;
    this.speed = this.isLive ? 1 : this.speed;
    this.seek(this.last - (this.isLive ? this.lag : 0));
  }

  /** @param {number} seconds Real time since the last call. */
  advance(seconds) {
    const catchingUp =
      this.isAtPresent && this.speed === 1 ? (this.last - this.lag - this.time) * Math.min(1, 3 * seconds) : 0;
    this.seek(this.time + Math.max(0, seconds * this.tickRate * this.speed + catchingUp));
    if (this.time >= this.last && this.isLive) this.speed = 1;
    if (this.time >= this.last && !this.isLive) this.isPlaying = false;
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
    const tick = Number(keys.get("tick") ?? NaN);
    if (tick >= (this.isLive ? this.first : 0)) this.show(tick);
    this.select(agentOf("npc", keys.get("npc")) ?? agentOf("bug", keys.get("bug")));
  }

  /** @param {number} time Gives the ticks of either run's frames around it. */
  #ticksNear(time) {
    return (this.other ? [this.run, this.other] : [this.run]).flatMap((run) =>
      run.frames.slice(Math.max(0, run.indexAt(time) - 1), run.indexAt(time) + 2).map(({ tick }) => tick),
    );
  }
}
