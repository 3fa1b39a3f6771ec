// The selected agent's state and events, beside the map.
import { isCommand } from "viewer/chunk.js";
import { counted, element, grouped, make, press, write } from "viewer/dom.js";
import { MARKED_EVENTS } from "viewer/player.js";
import { countWhile } from "viewer/table.js";
import { colourText } from "viewer/theme.js";

/** @typedef {import("viewer/player.js").Player} Player */

/** @typedef {import("viewer/chunk.js").RunEvent} RunEvent */
/** @typedef {RunEvent & { only?: string }} Listed */

/** A long list shows this many events on each side of the current tick. A click on its end adds as many again. */
const EVENTS_A_SIDE = 150;
const HIDDEN_FIELDS = ["waypoints", "expanded", "session_key", "available_props", "matches"];

/**
 * Formats a value as the tick log does. Six decimals tell any two fixed-point values apart.
 * @param {import("viewer/table.js").Column} column
 * @param {number} stored
 */
function valueText({ kind, scale, choices }, stored) {
  if (kind === "real") return String(Number((stored * scale).toFixed(6)));
  if (kind === "colour") return colourText(stored) || "none";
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
 * @param {Listed} event
 * @param {import("viewer/run.js").Agent} agent
 */
function detailOf(event, agent) {
  const { text, rejected } = event.fields;
  if (isCommand(event)) return rejected ? `${text}; refused: ${rejected}` : String(text);
  return Object.entries(event.fields)
    .filter(([key, value]) => !HIDDEN_FIELDS.includes(key) && !(key === agent.kind && value === agent.id))
    .map(([key, value]) => `${key} ${fieldText(value)}`)
    .join(", ");
}

/**
 * Merges the events of both runs. Those that both have are listed once.
 * @param {RunEvent[]} ours
 * @param {RunEvent[]} theirs
 * @param {boolean} comparesCommands False if either run does not know its commands.
 * @returns {Listed[]}
 */
function merged(ours, theirs, comparesCommands) {
  /** @param {RunEvent} event A trace has no `message`. */
  const keyOf = (event) =>
    JSON.stringify(event, (key, value) =>
      key === "message" || HIDDEN_FIELDS.includes(key) ? undefined : value,
    );
  const [ourKeys, theirKeys] = [new Set(ours.map(keyOf)), new Set(theirs.map(keyOf))];
  /** @type {(event: RunEvent, keys: Set<string>) => boolean} */
  const isMissing = (event, keys) => (comparesCommands || !isCommand(event)) && !keys.has(keyOf(event));
  return [
    ...ours.map((event) => (isMissing(event, theirKeys) ? { ...event, only: "this run" } : event)),
    ...theirs.filter((event) => isMissing(event, ourKeys)).map((event) => ({ ...event, only: "ghost" })),
  ].sort((a, b) => a.tick - b.tick);
}

export class Inspector {
  /** @type {Listed[]} */
  #events = [];
  /** @type {{ agent?: unknown, upTo: number }} What `#events` was gathered for. */
  #gathered = { upTo: -1 };
  /** How many events are shown before the current tick, and after it. */
  #reach = [EVENTS_A_SIDE, EVENTS_A_SIDE];
  #shownState = "";
  #shownEvents = "";
  #shownDetails = "";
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
      [label?.name && number, label?.role, label?.flies && "flies", label?.player && "player"]
        .filter(Boolean)
        .join(" · "),
    );
    press(element("follow"), isFollowing);
    this.#showState(selection);
    this.#showDetails(label, label && run.scenery.plans.get(selection.id));
    this.#showEvents(selection);
  }

  /**
   * What is known of an NPC besides the fields of the tick log.
   * @param {import("viewer/scenery.js").Label} [label]
   * @param {import("viewer/scenery.js").Plans} [plans]
   */
  #showDetails(label, plans) {
    const rows = label?.layer
      ? [
          ["layer", label.layer],
          ["mass", String(Number(label.mass.toPrecision(4)))],
        ]
      : [];
    if (plans?.post) rows.push(["post", fieldText(plans.post)]);
    rows.push(...(plans?.waiting ?? []).map((order) => ["then", order]));
    if (this.#shownDetails === JSON.stringify(rows)) return;
    this.#shownDetails = JSON.stringify(rows);
    element("details").replaceChildren(
      ...rows.map(([name, value]) => make("tr", make("th", name), make("td", value))),
    );
  }

  /** @param {import("viewer/run.js").Agent} agent */
  #showState(agent) {
    const { runs, other, time } = this.#player;
    const states = runs.map((one) => (one.covers(time) ? one.find(agent, one.frameAt(time)) : null));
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
  #gatherEvents(agent) {
    const { run, other, manifest } = this.#player;
    if (this.#gathered.agent !== agent) {
      [this.#events, this.#shownEvents, this.#gathered] = [[], "", { agent, upTo: -1 }];
      this.#reach = [EVENTS_A_SIDE, EVENTS_A_SIDE];
    }
    if (this.#gathered.upTo >= run.last) return;
    this.#events = this.#events
      .filter((event) => run.covers(event.tick))
      .concat(run.eventsOf(agent, this.#gathered.upTo));
    if (other)
      this.#events = merged(this.#events, other.eventsOf(agent, -1), manifest.hasCommands.every(Boolean));
    this.#gathered.upTo = run.last;
  }

  /** @param {import("viewer/run.js").Agent} agent */
  #showEvents(agent) {
    this.#gatherEvents(agent);
    const [player, events, { tick }] = [this.#player, this.#events, this.#player];
    const past = countWhile(events.length, (i) => events[i].tick <= tick);
    const wanted = [past, events.length, events[0]?.tick].join();
    if (this.#shownEvents === wanted) return;
    this.#shownEvents = wanted;
    const [start, end] = [Math.max(0, past - this.#reach[0]), Math.min(events.length, past + this.#reach[1])];
    const items = events.slice(start, end).map((event) => {
      const { tick: when, type, fields, only } = event;
      const title = only ? `${type} (${only} only)` : type;
      const item = jumpItem(when, title, detailOf(event, agent), () => player.visit(when));
      item.classList.toggle("differs", Boolean(only));
      item.classList.toggle("coming", when > tick);
      item.classList.toggle("command", isCommand(event));
      item.classList.toggle("marked", Boolean(MARKED_EVENTS[type] || fields.rejected));
      return item;
    });
    write("event-count", events.length > 0 ? counted(events.length, "event") : "No events");
    const list = element("events");
    list.replaceChildren(...this.#moreItems(0, start), ...items, ...this.#moreItems(1, events.length - end));
    list.scrollTop = (items[past - start - 1]?.offsetTop ?? 0) - list.clientHeight / 3;
  }

  /**
   * The item that stands for the events beyond one end of the list, if there are any.
   * @param {0 | 1} side
   * @param {number} count
   */
  #moreItems(side, count) {
    const button = make("button", `${counted(count, side ? "later event" : "earlier event")}…`);
    button.className = "more";
    button.onclick = () => {
      const list = element("events");
      const [top, bottom] = [list.scrollTop, list.scrollHeight - list.scrollTop];
      this.#reach[side] *= 2;
      this.#shownEvents = "";
      this.update();
      list.scrollTop = side ? top : list.scrollHeight - bottom;
    };
    return count > 0 ? [make("li", button)] : [];
  }
}
