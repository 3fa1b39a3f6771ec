// What a live page can do to its world: send NPCs, by a click or in words, make them hold, and place and remove walls.
import { binding } from "viewer/controls.js";
import { element, make, press, typed } from "viewer/dom.js";
import { Group } from "viewer/group.js";
import { ReplyLine } from "viewer/replies.js";
import { WallStroke } from "viewer/walls.js";
import { cellText, destinationOf, exampleOrder, matchText, numbered, outcomeText } from "viewer/wording.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {import("viewer/server.js").Outcome} Outcome */
/** @typedef {import("viewer/wording.js").Match} Match */

/** The priority of `navigate`, so that clicked and typed orders replace each other and only suspend the NPC's own. */
const PRIORITY = 100;
const MOST_OUTCOMES_KEPT = 1000;

export class Orders {
  #isBuilding = false;
  /** @type {WallStroke | null} */
  #stroke = null;
  /** @type {Map<string, (outcome: Outcome) => void>} The orders under way, by NPC and the tick they were given in. */
  #open = new Map();
  /** @type {Outcome[]} The recent ones, since an order's outcome can come before the reply to it. */
  #outcomes = [];
  /** @type {Map<number, Map<number, () => void>>} For each NPC, what a typed number would choose. */
  #choices = new Map();
  #field = typed("order", HTMLInputElement);
  #player;
  #stage;
  #connection;
  #group;

  /**
   * @param {import("viewer/viewer.js").Viewer} viewer
   * @param {import("viewer/server.js").Connection} connection
   */
  constructor(viewer, connection) {
    this.#player = viewer.player;
    this.#stage = viewer.stage;
    this.#connection = connection;
    this.#group = new Group(viewer);
    viewer.onDrawn = () => {
      this.#group.update();
      this.#suggest();
    };
    element("together").onclick = () => press(element("together"), element("together").ariaPressed !== "true");
    // A menu that keeps the focus would take the page's keys for itself.
    element("formation").onchange = () => element("formation").blur();
    connection.onOutcomes = (outcomes) => {
      this.#outcomes = [...this.#outcomes, ...outcomes].slice(-MOST_OUTCOMES_KEPT);
      for (const outcome of outcomes) this.#settle(outcome);
    };
    element("orders").hidden = element("to-live").hidden = false;
    element("orders").onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#choose(false);
  }

  get bindings() {
    return [
      binding(
        "B",
        "walls, or orders",
        [["b"], () => this.#choose(!this.#isBuilding)],
        [["#tool-send"], () => this.#choose(false)],
        [["#tool-walls"], () => this.#choose(true)],
      ),
      binding("H", "hold", [["h", "#hold"], () => this.#hold()]),
      binding("Shift click", "add an NPC to the group, or queue an order"),
      binding("Enter", "type an order", [["Enter"], () => this.#field.focus()]),
    ];
  }

  /** @param {Pixel} pixel */
  press(pixel) {
    if (!this.#isBuilding || !this.#stage.camera.cellAt(pixel)) return false;
    this.#stroke = new WallStroke(this.#stage.camera, this.#player.run.scenery, pixel);
    this.drag(pixel);
    return true;
  }

  /** @param {Pixel} pixel */
  drag(pixel) {
    this.#stroke?.extend(pixel);
    this.#stage.sketch = this.#stroke?.cells ?? [];
    this.#player.onChange();
  }

  /** @param {boolean} isCancelled */
  release(isCancelled) {
    if (!isCancelled) {
      this.#player.toEnd();
      this.#stroke?.send(this.#connection);
    }
    [this.#stroke, this.#stage.sketch, this.#stage.spot] = [null, [], null];
    this.#player.onChange();
  }

  /**
   * @param {Pixel} pixel
   * @param {boolean} isQueued
   */
  click(pixel, isQueued) {
    const [{ members }, to] = [this.#group, this.#stage.camera.cellAt(pixel)];
    if (members.length === 0 || !to) return false;
    this.#sendToCell(members, to, isQueued);
    return true;
  }

  /** @param {import("viewer/run.js").Agent} agent */
  shiftClick(agent) {
    return this.#group.toggle(agent);
  }

  /** @param {Pixel} pixel */
  hover(pixel) {
    const isAiming = this.#isBuilding || (this.#selectedNpc() && !this.#stage.figureAt(pixel));
    this.#stage.spot = isAiming ? this.#stage.camera.cellAt(pixel) : null;
    this.#player.onChange();
    return this.#stage.spot ? "crosshair" : "";
  }

  #selectedNpc() {
    const { selection } = this.#player;
    return selection?.kind === "npc" ? selection.id : null;
  }

  /** Whom typed words are for: the selected NPC, or the only one. */
  #listener() {
    const npcs = this.#stage.figures.filter(({ kind }) => kind === "npc");
    const id = this.#selectedNpc() ?? (npcs.length === 1 ? npcs[0].id : null);
    return { id, figure: npcs.find((npc) => npc.id === id) };
  }

  /** @param {number[]} npcs Gives what a sentence about them starts with. */
  #subjectOf(npcs) {
    return npcs.length > 1 ? `The group of ${npcs.length}` : this.#nameOf(npcs[0]);
  }

  /** @param {number[]} npcs */
  #objectOf(npcs) {
    return npcs.length > 1 ? `${npcs.length} NPCs` : this.#nameOf(npcs[0]);
  }

  /** @param {number} npc */
  #nameOf(npc) {
    return this.#player.run.scenery.label.get(npc)?.name || `NPC ${npc}`;
  }

  /** The empty field shows an order that would be accepted, or says why there is none. */
  #suggest() {
    const text = this.#suggestion();
    if (this.#field.placeholder !== text) this.#field.placeholder = text;
  }

  #suggestion() {
    const [{ run, time }, { id, figure }] = [this.#player, this.#listener()];
    if (run.scenery.room.size === 0) return "This map has no rooms to name";
    if (!id) return "Select an NPC to type an order";
    if (!figure || figure.mood === "inactive") return `${this.#nameOf(id)} cannot take orders`;
    const table = run.tablesOf(run.frameAt(time)).npc;
    return exampleOrder(run.scenery, table.choicesOf("room")[table.values.room[figure.slot]] ?? "");
  }

  /** @param {boolean} isBuilding */
  #choose(isBuilding) {
    this.#isBuilding = isBuilding;
    press(element("tool-send"), !isBuilding);
    press(element("tool-walls"), isBuilding);
    new ReplyLine().hint(
      isBuilding
        ? "Click or drag to place walls; start on a wall to remove them."
        : "Select an NPC, then click the map or type an order. With Shift, a click adds an NPC or queues the order.",
    );
  }

  async #submit() {
    const [{ id }, text] = [this.#listener(), this.#field.value];
    if (!id) return new ReplyLine().say("First select the NPC that is to go.", true);
    if (!text.trim()) return;
    const number = Number(/^\s*(?:#|no\.?|number)?\s*(\d+)\W*$/i.exec(text)?.[1]);
    const choices = Number.isNaN(number) ? undefined : this.#choices.get(id);
    if (choices && !choices.has(number))
      return new ReplyLine().say(`Choose ${[...choices.keys()].join(" or ")}.`, true);
    this.#field.value = "";
    if (choices) choices.get(number)?.();
    else if (!(await this.#sendInWords(id, text))) this.#field.value ||= text;
  }

  /**
   * @param {number[]} npcs
   * @param {import("viewer/scenery.js").Cell} to
   * @param {boolean} queue
   */
  async #sendToCell(npcs, to, queue) {
    const where = cellText(this.#player.run.scenery, to);
    const command = { do: "go_to", npc: npcs, to, priority: PRIORITY, queue, ...this.#group.formation };
    const { line, tick } = await this.#send(command, `Sending ${this.#objectOf(npcs)} to ${where}`);
    if (tick) this.#follow(line, npcs, tick, where, queue);
  }

  async #hold() {
    const { members } = this.#group;
    if (members.length === 0) return new ReplyLine().say("First select the NPC that is to hold.", true);
    const { line, tick } = await this.#send(
      { do: "hold", npc: members, priority: PRIORITY },
      `Telling ${this.#objectOf(members)} to hold`,
    );
    if (tick) line.say(`${this.#subjectOf(members)} is holding.`);
  }

  /**
   * Returns whether the words were understood.
   * @param {number} npc
   * @param {string} target
   * @param {unknown} [room]
   * @param {Match} [chosen]
   */
  async #sendInWords(npc, target, room, chosen) {
    const command = { do: "navigate", npc, target, room: room || undefined };
    const { line, tick, events } = await this.#send(command, `Sending ${this.#nameOf(npc)} to “${target}”`);
    const event = events.find(({ type }) => type === "bot_navigate" || type === "bot_navigate_failed");
    if (!tick || !event) return false;
    const matches = /** @type {Match[]} */ (event.matches ?? []);
    if (event.type === "bot_navigate") {
      const where = destinationOf(this.#player.run.scenery, event, chosen);
      if (event.already_there) line.say(`${this.#nameOf(npc)} is already at ${where}.`);
      else this.#follow(line, [npc], tick, where);
    } else if (matches.length > 0) {
      line.say(`Several props fit “${target}”. Which one?`);
    } else {
      line.say(String(event.message), true);
      return false;
    }
    this.#offer(line, npc, event, matches);
    return true;
  }

  /**
   * Adds a button for each prop that the NPC could go to instead. Typing its number does the same.
   * @param {ReplyLine} line
   * @param {number} npc
   * @param {Record<string, unknown>} event
   * @param {Match[]} matches
   */
  #offer(line, npc, { type, room_id: room }, matches) {
    const chosen = type === "bot_navigate" ? matches[0] : null;
    const choices = new Map();
    const buttons = [...numbered(matches)].flatMap(([number, match]) => {
      const button = make("button", make("b", String(number)), ` ${matchText(match)}`);
      button.type = "button";
      button.onclick = () => this.#sendInWords(npc, match.name, room, match);
      choices.set(number, button.onclick);
      return match === chosen ? [] : [button];
    });
    line.offer(chosen ? "Others fit too: " : "", ...buttons);
    if (choices.size > 0) this.#choices.set(npc, choices);
    else this.#choices.delete(npc);
  }

  /**
   * Sends a command on a new line. The result has no `tick` if it was refused, which the line then says.
   * @param {Record<string, unknown>} command
   * @param {string} sending What the line says meanwhile.
   */
  async #send(command, sending) {
    const line = new ReplyLine();
    this.#player.toEnd();
    line.say(`${sending}…`);
    const reply = await this.#connection.send(command, (why) => line.amend(`${sending}… ${why}`));
    if (reply.status !== "ok") line.say(`${sending}: ${reply.message?.replace(/\.?$/, ".")}`, true);
    return { line, tick: reply.tick, events: reply.events ?? [] };
  }

  /**
   * Says that an order is under way, and later how it ended. Of a group, it tells of the first that did not arrive.
   * @param {ReplyLine} line
   * @param {number[]} npcs
   * @param {number} givenAt
   * @param {string} where
   */
  #follow(line, npcs, givenAt, where, isQueued = false) {
    /** @type {Outcome[]} */
    const ends = [];
    /** @param {Outcome} ended */
    const noteEnd = (ended) => {
      if (ends.push(ended) < npcs.length) return;
      const told = ends.find(({ outcome }) => outcome !== "arrived") ?? ended;
      const isOfAll = ends.every(({ outcome }) => outcome === told.outcome);
      const text = outcomeText(this.#subjectOf(isOfAll ? npcs : [told.npc]), where, told);
      if (told.outcome === "replaced") line.amend(text);
      else line.say(text, told.outcome !== "arrived");
    };
    for (const npc of npcs) {
      const key = `${npc} ${givenAt}`;
      // Of two orders in one tick, the second replaces the first, whose outcome is therefore not sent.
      this.#open.get(key)?.({ npc, givenAt, outcome: "replaced", reason: "" });
      this.#open.set(key, noteEnd);
    }
    line.say(`${this.#subjectOf(npcs)} ${isQueued ? "will then go" : "is going"} to ${where}.`);
    for (const outcome of this.#outcomes) this.#settle(outcome);
  }

  /** @param {Outcome} outcome */
  #settle(outcome) {
    const key = `${outcome.npc} ${outcome.givenAt}`;
    this.#open.get(key)?.(outcome);
    this.#open.delete(key);
  }
}
