// The field that finds an agent by its id, its role, or any part of its name.
import { element, grouped, notify, typed } from "viewer/dom.js";

/** @typedef {import("viewer/run.js").Agent} Agent */

/** @param {string} text Drops case and accents. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * The agents of either run that fit, the closest fits first.
 * @param {import("viewer/player.js").Player} player
 * @param {string} text
 * @returns {Agent[]}
 */
function agentsThatFit({ runs }, text) {
  const wanted = folded(text);
  const [, kind = "", digits] = /^(npc|bug)?s?\s*#?(\d*)$/.exec(wanted) ?? [];
  const npcs = runs.flatMap((run) => run.npcs).map(({ id, name, role }) => ({ id, name: folded(name), role }));
  /** @type {((npc: typeof npcs[0]) => boolean)[]} */
  const tests = [
    ({ name }) => name === wanted,
    ({ id }) => kind !== "bug" && id === Number(digits),
    ({ name }) => name.startsWith(wanted),
    ({ role }) => folded(role) === wanted,
    ({ name }) => name.includes(wanted),
    ({ role }) => folded(role).includes(wanted),
  ];
  // An id means one agent, and not all those with that number in their names.
  const npcIds = tests
    .slice(0, digits ? 2 : undefined)
    .flatMap((test) => npcs.filter(test).map(({ id }) => id));
  const mayBeBug = kind === "bug" || (kind === "" && digits && npcIds.length === 0);
  const bugIds = mayBeBug ? runs.flatMap((run) => [...run.bugs]).filter((id) => !digits || id === +digits) : [];
  /** @type {(of: Agent["kind"], ids: number[]) => Agent[]} */
  const agents = (of, ids) => [...new Set(ids)].map((id) => ({ kind: of, id }));
  return [...agents("npc", npcIds), ...agents("bug", bugIds)];
}

/** @param {import("viewer/viewer.js").Viewer} viewer */
export function bindSearch(viewer) {
  const { player } = viewer;
  const field = typed("find", HTMLInputElement);
  /** The place among the fits that the next Enter selects. */
  let next = 0;
  field.oninput = () => {
    next = 0;
    notify("found", "");
  };
  element("finder").onsubmit = (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text) return field.blur();
    const agents = agentsThatFit(player, text);
    if (agents.length === 0) return notify("found", `No agent on this page fits “${text}”.`);
    const index = next++ % agents.length;
    viewer.focus(agents[index]);
    notify(
      "found",
      agents.length > 1 ? `${index + 1} of ${grouped(agents.length)}. Enter finds the next.` : "",
    );
    if (agents.length === 1) field.blur();
  };
}
