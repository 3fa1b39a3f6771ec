// What a live page can do to its world: send an NPC, by a click or in words, and place and remove walls.
import { binding } from "viewer/controls.js";
import { element, press, typed, write } from "viewer/dom.js";
import { sendCommand } from "viewer/server.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */

/** The priority of `navigate`, so that clicked and typed orders replace each other and only suspend the NPC's own. */
const PRIORITY = 100;
const WALL = "#";

/**
 * @param {string} text
 * @param {boolean} isBad
 */
function reply(text, isBad = false) {
  write("reply", text);
  element("reply").classList.toggle("bad", isBad);
}

export class Orders {
  #isBuilding = false;
  /** @type {{ cell: string, last: Pixel, done: Set<string> }} The drag that is placing or removing walls. */
  #stroke = { cell: WALL, last: [0, 0], done: new Set() };
  /** @type {unknown} */
  #suggestedFor = null;
  #player;
  #stage;

  /** @param {import("viewer/viewer.js").Viewer} viewer */
  constructor({ player, stage }) {
    this.#player = player;
    this.#stage = stage;
    element("orders").hidden = element("to-live").hidden = false;
    element("orders").onsubmit = (event) => {
      event.preventDefault();
      this.#sendWords(typed("order", HTMLInputElement));
    };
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
      binding("Enter", "type an order", [["Enter"], () => element("order").focus()]),
    ];
  }

  /** @param {Pixel} pixel */
  press(pixel) {
    const cell = this.#isBuilding && this.#stage.camera.cellAt(pixel);
    if (!cell) return false;
    this.#player.toEnd();
    this.#stroke = { cell: this.#isWall(cell) ? "." : WALL, last: pixel, done: new Set() };
    this.drag(pixel);
    return true;
  }

  /** @param {Pixel} pixel A quick drag leaves no gaps. */
  drag([x, y]) {
    const { camera } = this.#stage;
    const { cell, last, done } = this.#stroke;
    const steps = 1 + Math.floor((2 * Math.hypot(x - last[0], y - last[1])) / Math.max(camera.scale, 2));
    for (let step = 1; step <= steps; ++step) {
      const at = camera.cellAt([
        last[0] + ((x - last[0]) * step) / steps,
        last[1] + ((y - last[1]) * step) / steps,
      ]);
      if (!at || done.has(at.join()) || this.#isWall(at) === (cell === WALL)) continue;
      done.add(at.join());
      this.#send(
        { do: "set_cell", at, cell },
        `${cell === WALL ? "Placed" : "Removed"} a wall at ${at[0]}, ${at[1]}.`,
      );
    }
    this.#stroke.last = [x, y];
  }

  /** @param {Pixel} pixel */
  click(pixel) {
    const [npc, to] = [this.#npc(), this.#stage.camera.cellAt(pixel)];
    if (npc && to) this.#send({ do: "go_to", npc, to, priority: PRIORITY }, `Sent to ${to[0]}, ${to[1]}.`);
    return Boolean(npc && to);
  }

  /** @param {Pixel} pixel */
  hover(pixel) {
    const isAiming = this.#isBuilding || (this.#npc() && !this.#stage.figureAt(pixel));
    this.#stage.spot = isAiming ? this.#stage.camera.cellAt(pixel) : null;
    this.#player.onChange();
    return this.#stage.spot ? "crosshair" : "";
  }

  /** The field's example names a prop in the room of an NPC that has just been selected. */
  suggest() {
    const { run, selection } = this.#player;
    if (selection === this.#suggestedFor) return;
    this.#suggestedFor = selection;
    const found = selection?.kind === "npc" ? run.find(selection, run.frameAt(run.last)) : null;
    const room = found?.table.choicesOf("room")[found.table.values.room[found.slot]];
    const prop = [...run.scenery.prop.values()].find(({ id }) => id.startsWith(`${room}/`));
    if (prop) typed("order", HTMLInputElement).placeholder = `go to the ${prop.name.toLowerCase()}`;
  }

  /** @param {import("viewer/scenery.js").Cell} cell */
  #isWall(cell) {
    const { scenery } = this.#player.run;
    scenery.seek(Infinity);
    return String.fromCharCode(scenery.cells[scenery.indexOf(cell)]) === WALL;
  }

  #npc() {
    const { selection } = this.#player;
    return selection?.kind === "npc" ? selection.id : null;
  }

  /** @param {boolean} isBuilding */
  #choose(isBuilding) {
    this.#isBuilding = isBuilding;
    press(element("tool-send"), !isBuilding);
    press(element("tool-walls"), isBuilding);
    reply(
      isBuilding
        ? "Click or drag to place walls; start on a wall to remove them."
        : "Select an NPC, then click the map or type an order.",
    );
  }

  /** @param {HTMLInputElement} field */
  async #sendWords(field) {
    const npcs = this.#stage.figures.filter(({ kind }) => kind === "npc");
    const npc = this.#npc() ?? (npcs.length === 1 ? npcs[0].id : null);
    if (!npc) return reply("First select the NPC that is to go.", true);
    if (field.value.trim() && (await this.#send({ do: "navigate", npc, target: field.value }, "")))
      field.value = "";
  }

  /**
   * Sends a command, shows the reply, and returns whether it was accepted.
   * @param {object} command
   * @param {string} success
   */
  async #send(command, success) {
    if (!this.#player.isAtPresent) this.#player.toEnd();
    const { status, message, events = [] } = await sendCommand(command);
    const failure =
      status === "ok" ? events.find(({ type }) => type === "bot_navigate_failed")?.message : message;
    const found = events.find(({ type }) => type === "bot_navigate");
    const going = found && `${found.already_there ? "Already at" : "Going to"} the ${found.prop_name}.`;
    reply(String(failure ?? going ?? success), Boolean(failure));
    return !failure;
  }
}
