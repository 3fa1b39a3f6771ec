// A blocked bug snaps back to its cell, and snaps forward when the next cell is free. While the run plays,
// this smooths those jumps. A paused page shows the true positions.

const EASING_SECONDS = 0.08;
/** In cells. */
const MOST_BEHIND = 1;
const LONGEST_JUMP = 3;

export class BugEasing {
  /** @type {Map<number, import("viewer/scenery.js").Cell>} */
  #shown = new Map();
  #time = 0;

  /**
   * Moves the bugs among the figures part of the way back to where they were last shown.
   * @param {import("viewer/figures.js").Figure[]} figures
   * @param {import("viewer/player.js").Player} player
   */
  ease(figures, { time, tickRate, isPlaying }) {
    const kept =
      isPlaying && time >= this.#time ? Math.exp((this.#time - time) / tickRate / EASING_SECONDS) : 0;
    const bugs = figures.filter(({ kind }) => kind === "bug");
    for (const bug of bugs) {
      const [[x, y, z], [lastX, lastY]] = [bug.at, this.#shown.get(bug.id) ?? bug.at];
      const distance = Math.hypot(lastX - x, lastY - y);
      const share = distance > LONGEST_JUMP ? 0 : Math.min(kept, MOST_BEHIND / distance);
      bug.at = [x + (lastX - x) * share, y + (lastY - y) * share, z];
    }
    this.#shown = new Map(bugs.map(({ id, at }) => [id, at]));
    this.#time = time;
  }
}
