// The NPCs that a live page's click is for: the selected one, and those that were added to it with Shift.
import { element, typed } from "viewer/dom.js";

/** The server reports no outcomes for a larger group. See viewer/order_outcomes.cpp. */
const LARGEST_GROUP = 100;

export class Group {
  /** @type {unknown} The selection that the others were added to. */
  #addedTo = null;
  #player;
  #stage;

  /** @param {import("viewer/viewer.js").Viewer} viewer */
  constructor({ player, stage }) {
    this.#player = player;
    this.#stage = stage;
  }

  /** Their ids, the selected one first. Empty if no NPC is selected. */
  get members() {
    const { selection } = this.#player;
    if (selection?.kind !== "npc") return [];
    return [selection.id, ...(selection === this.#addedTo ? this.#stage.companions : [])];
  }

  /** The keys of a `go_to` that the formation controls ask for. */
  get formation() {
    if (this.members.length < 2) return {};
    const formation = typed("formation", HTMLSelectElement).value || undefined;
    return { formation, together: element("together").ariaPressed === "true" };
  }

  /**
   * Adds an NPC, or takes it out again. Returns false if there is no selected NPC for it to join.
   * @param {import("viewer/run.js").Agent} agent
   */
  toggle({ kind, id }) {
    this.update();
    const [{ members }, { companions }] = [this, this.#stage];
    if (kind !== "npc" || members.length === 0) return false;
    if (!companions.delete(id) && id !== members[0] && members.length < LARGEST_GROUP) companions.add(id);
    this.#player.onChange();
    return true;
  }

  /** Call it after each picture. A new selection has no companions, and those who left the world drop out. */
  update() {
    const { companions, figures } = this.#stage;
    const { size } = companions;
    const present = new Set(size > 0 ? figures.filter(({ kind }) => kind === "npc").map(({ id }) => id) : []);
    for (const id of companions) {
      if (this.#addedTo !== this.#player.selection || !present.has(id)) companions.delete(id);
    }
    this.#addedTo = this.#player.selection;
    element("group-options").hidden = companions.size === 0;
    if (companions.size !== size) this.#player.onChange();
  }
}
