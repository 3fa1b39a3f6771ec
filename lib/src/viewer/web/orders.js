// What a live page can do to its world: send an NPC, by a click or in words, and place and remove walls.
import { binding } from "viewer/controls.js";
import { element, make, press, typed } from "viewer/dom.js";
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

  /**
   * @param {import("viewer/viewer.js").Viewer} viewer
   * @param {import("viewer/server.js").Connection} connection
   */
  constructor(viewer, connection) {
    this.#player = viewer.player;
    this.#stage = viewer.stage;
    this.#connection = connection;
    viewer.onDrawn = () => this.#suggest();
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

  /** @param {Pixel} pixel */
  click(pixel) {
    const [npc, to] = [this.#selectedNpc(), this.#stage.camera.cellAt(pixel)];
    if (npc && to) this.#sendToCell(npc, to);
    return Boolean(npc && to);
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
        : "Select an NPC, then click the map or type an order.",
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
   * @param {number} npc
   * @param {import("viewer/scenery.js").Cell} to
   */
  async #sendToCell(npc, to) {
    const where = cellText(this.#player.run.scenery, to);
    const { line, tick } = await this.#send({ do: "go_to", npc, to, priority: PRIORITY }, where);
    if (tick) this.#follow(line, npc, tick, where);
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
    const { line, tick, events } = await this.#send(command, `“${target}”`);
    const event = events.find(({ type }) => type === "bot_navigate" || type === "bot_navigate_failed");
    if (!tick || !event) return false;
    const matches = /** @type {Match[]} */ (event.matches ?? []);
    if (event.type === "bot_navigate") {
      const where = destinationOf(this.#player.run.scenery, event, chosen);
      if (event.already_there) line.say(`${this.#nameOf(npc)} is already at ${where}.`);
      else this.#follow(line, npc, tick, where);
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
   * @param {{ npc: number } & Record<string, unknown>} command
   * @param {string} where
   */
  async #send(command, where) {
    const [line, sending] = [new ReplyLine(), `Sending ${this.#nameOf(command.npc)} to ${where}`];
    this.#player.toEnd();
    line.say(`${sending}…`);
    const reply = await this.#connection.send(command, (why) => line.amend(`${sending}… ${why}`));
    if (reply.status !== "ok") line.say(`${sending}: ${reply.message?.replace(/\.?$/, ".")}`, true);
    return { line, tick: reply.tick, events: reply.events ?? [] };
  }

  /**
   * Says that an order is under way, and later how it ended.
   * @param {ReplyLine} line
   * @param {number} npc
   * @param {number} givenAt
   * @param {string} where
   */
  #follow(line, npc, givenAt, where) {
    const [who, key] = [this.#nameOf(npc), `${npc} ${givenAt}`];
    // Of two orders in one tick, the second replaces the first, whose outcome is therefore not sent.
    this.#open.get(key)?.({ npc, givenAt, outcome: "replaced", reason: "" });
    line.say(`${who} is going to ${where}.`);
    this.#open.set(key, (ended) => {
      const text = outcomeText(who, where, ended);
      if (ended.outcome === "replaced") line.amend(text);
      else line.say(text, ended.outcome !== "arrived");
    });
    for (const outcome of this.#outcomes) this.#settle(outcome);
  }

  /** @param {Outcome} outcome */
  #settle(outcome) {
    const key = `${outcome.npc} ${outcome.givenAt}`;
    this.#open.get(key)?.(outcome);
    this.#open.delete(key);
  }
}
