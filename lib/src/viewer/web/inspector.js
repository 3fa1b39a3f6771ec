// The selected agent's state and events, beside the map.
import { element, grouped, make, press, write } from "viewer/dom.js";
import { MARKED_EVENTS } from "viewer/player.js";
import { countWhile } from "viewer/table.js";

/** @typedef {import("viewer/player.js").Player} Player */

/** @typedef {import("viewer/chunk.js").RunEvent} RunEvent */
/** @typedef {RunEvent & { only?: string }} Listed */

/** Of a long list of events, this many around the current tick are shown. */
const MOST_EVENTS = 200;
const HIDDEN_FIELDS = ["waypoints", "expanded", "session_key", "available_props", "matches"];

/**
 * Formats a value as the tick log does. Six decimals tell any two fixed-point values apart.
 * @param {import("viewer/table.js").Column} column
 * @param {number} stored
 */
function valueText({ kind, scale, choices }, stored) {
  if (kind === "real") return String(Number((stored * scale).toFixed(6)));
  if (kind === "flag") return String(stored !== 0);
  return kind === "choice" ? choices[stored] || "none" : String(stored);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function fieldText(value) {
  if (typeof value === "number") return String(Number(value.toFixed(2)));
  if (Array.isArray(value)) return `[${value.map(fieldText).join(",\u00a0")}]`;
  return typeof value === "string" ? value : JSON.stringify(value);
}

/**
 * A list item that jumps to its tick when it is clicked.
 * @param {number} tick
 * @param {string} title
 * @param {string} detail
 * @param {() => void} go
 */
export function jumpItem(tick, title, detail, go) {
  const button = make("button", make("time", grouped(tick)), make("span", make("b", title), ` ${detail}`));
  button.onclick = go;
  return make("li", button);
}

/**
 * Merges the events of both runs. Those that both have are listed once.
 * @param {RunEvent[]} ours
 * @param {RunEvent[]} theirs
 * @returns {Listed[]}
 */
function merged(ours, theirs) {
  /** @param {RunEvent} event A trace has no `message`. */
  const keyOf = (event) =>
    JSON.stringify(event, (key, value) =>
      key === "message" || HIDDEN_FIELDS.includes(key) ? undefined : value,
    );
  const [ourKeys, theirKeys] = [new Set(ours.map(keyOf)), new Set(theirs.map(keyOf))];
  return [
    ...ours.map((event) => (theirKeys.has(keyOf(event)) ? event : { ...event, only: "this run" })),
    ...theirs.filter((event) => !ourKeys.has(keyOf(event))).map((event) => ({ ...event, only: "ghost" })),
  ].sort((a, b) => a.tick - b.tick);
}

export class Inspector {
  /** @type {Listed[]} */
  #events = [];
  /** @type {{ run?: unknown, agent?: unknown, upTo: number }} What `#events` was gathered for. */
  #gathered = { upTo: -1 };
  #shownState = "";
  #shownEvents = "";
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  update() {
    const { run, selection, isFollowing } = this.#player;
    element("agent").hidden = !selection;
    element("overview").hidden = Boolean(selection);
    if (!selection) return;
    const label = selection.kind === "npc" ? run.scenery.label.get(selection.id) : undefined;
    const number = `${selection.kind === "npc" ? "NPC" : "Bug"} ${selection.id}`;
    write("agent-name", label?.name || number);
    write(
      "agent-kind",
      [label?.name && number, label?.role, label?.player && "player"].filter(Boolean).join(" · "),
    );
    press(element("follow"), isFollowing);
    this.#showState(selection);
    this.#showEvents(selection);
  }

  /** @param {import("viewer/run.js").Agent} agent */
  #showState(agent) {
    const { run, other, time } = this.#player;
    const states = (other ? [run, other] : [run]).map((one) =>
      one.covers(time) ? one.find(agent, one.frameAt(time)) : null,
    );
    const columns =
      states
        .find(Boolean)
        ?.table.columns.slice(1)
        .filter(({ kind }) => kind !== "hidden") ?? [];
    const rows = columns.map(({ name }) => [
      name,
      ...states.map((state) => {
        const column = state?.table.columns.find((own) => own.name === name);
        return state && column ? valueText(column, state.table.values[name][state.slot]) : "absent";
      }),
    ]);
    if (this.#shownState === JSON.stringify(rows)) return;
    this.#shownState = JSON.stringify(rows);
    const lines = rows.map(([name, ...values]) => {
      const line = make("tr", make("th", name), ...values.map((value) => make("td", value)));
      line.classList.toggle("differs", new Set(values).size > 1);
      return line;
    });
    const head = rows.length === 0 ? ["Not on the map at this tick."] : other ? ["", "this run", "ghost"] : [];
    element("state").replaceChildren(make("tr", ...head.map((text) => make("th", text))), ...lines);
  }

  /** @param {import("viewer/run.js").Agent} agent */
  #showEvents(agent) {
    const player = this.#player;
    const { run, tick } = player;
    if (this.#gathered.run !== run || this.#gathered.agent !== agent) {
      [this.#events, this.#shownEvents, this.#gathered] = [[], "", { run, agent, upTo: -1 }];
    }
    if (this.#gathered.upTo < run.last) {
      this.#events = this.#events
        .filter((event) => event.tick >= run.first)
        .concat(run.eventsOf(agent, this.#gathered.upTo));
      if (player.other) this.#events = merged(this.#events, player.other.eventsOf(agent, -1));
      this.#gathered.upTo = run.last;
    }
    const events = this.#events;
    const past = countWhile(events.length, (i) => events[i].tick <= tick);
    const wanted = [past, events.length, events[0]?.tick].join();
    if (this.#shownEvents === wanted) return;
    this.#shownEvents = wanted;
    const start = Math.max(0, past - MOST_EVENTS / 2);
    const items = events.slice(start, start + MOST_EVENTS).map(({ tick: when, type, fields, only }) => {
      const said = Object.entries(fields).filter(
        ([key, value]) => !HIDDEN_FIELDS.includes(key) && !(key === agent.kind && value === agent.id),
      );
      const detail = said.map(([key, value]) => `${key} ${fieldText(value)}`).join(", ");
      const item = jumpItem(when, only ? `${type} (${only} only)` : type, detail, () => player.show(when));
      item.classList.toggle("differs", Boolean(only));
      item.classList.toggle("coming", when > tick);
      item.classList.toggle("marked", Boolean(MARKED_EVENTS[type]));
      return item;
    });
    const list = element("events");
    list.replaceChildren(...(items.length > 0 ? items : [make("li", "None.")]));
    list.scrollTop = (items[past - start - 1]?.offsetTop ?? 0) - list.clientHeight / 3;
  }
}
