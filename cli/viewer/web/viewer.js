// Ties the page's parts to one player, and draws them when it changes.
import { Camera } from "viewer/camera.js";
import { counted, element, grouped, notify, press, typed, write } from "viewer/dom.js";
import { Inspector, jumpItem } from "viewer/inspector.js";
import { showLegend } from "viewer/legend.js";
import { Stage } from "viewer/stage.js";
import { isDark, setTheme } from "viewer/theme.js";
import { Timeline } from "viewer/timeline.js";

/** Browsers refuse a page that rewrites its URL much more often. */
const FRAGMENT_MILLISECONDS = 350;

export class Viewer {
  #timeline;
  #inspector;
  #isDue = false;
  /** @type {number | null} When the last picture was drawn, while it plays. */
  #drawnAt = null;
  #fragmentTimer = 0;

  /** @param {import("viewer/player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.stage = new Stage(typed("stage", HTMLCanvasElement), player, new Camera(player.run.scenery.map));
    this.#timeline = new Timeline(typed("timeline", HTMLCanvasElement), player, (mark) => this.goTo(mark));
    this.#inspector = new Inspector(player);
    player.onChange = () => this.#schedule();
    new ResizeObserver(player.onChange).observe(this.stage.canvas);
    this.#showBrief();
    this.stage.draw();
    showLegend(player);
  }

  /** @param {import("viewer/run.js").Agent | null} agent Selects it, and brings it into view. */
  focus(agent) {
    this.player.select(agent);
    this.stage.draw();
    const figure = this.stage.figures.find((one) => this.player.isSelected(one));
    if (figure) this.stage.reveal(figure.at);
  }

  /** @param {import("viewer/player.js").Mark} mark */
  goTo({ tick, agent, kind }) {
    this.player.show(tick);
    this.focus(agent ?? this.player.selection);
    if (kind === "first difference") this.#pointOutDifference();
  }

  switchTheme(dark = !isDark()) {
    setTheme(dark);
    showLegend(this.player);
    this.player.onChange();
  }

  /** A difference in a cell or a door has no agent to select. */
  #pointOutDifference() {
    const { brief, run, other } = this.player;
    const { part, id } = brief.difference ?? { part: "", id: "" };
    if (part === "cell") this.stage.spot = JSON.parse(id);
    if (part === "door")
      this.stage.spot =
        (run.scenery.door.get(JSON.parse(id)) ?? other?.scenery.door.get(JSON.parse(id)))?.at ?? null;
    if (this.stage.spot) this.stage.reveal(this.stage.spot);
  }

  #showBrief() {
    const { player } = this;
    const { brief, other } = player;
    element("ghosts").hidden = !other;
    element("parting").hidden = !other && !brief.difference;
    const ghosts = other ? ` The ghosts are ${brief.sources[1]}.` : "";
    write(
      "parting-text",
      (brief.difference ? `The runs part at ${brief.difference.summary}.` : "The runs are the same.") + ghosts,
    );
    const parting = player.marks.find(({ kind }) => kind === "first difference");
    element("to-parting").hidden = !parting;
    element("to-parting").onclick = () => parting && this.goTo(parting);
    element("failures").hidden = brief.failed.length === 0;
    for (const { tick, expectation, detail } of brief.failed) {
      element("failure-list").append(jumpItem(player, tick, expectation, detail));
    }
  }

  #schedule() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame((now) => {
      const { player } = this;
      if (player.isPlaying) player.advance(Math.min(0.25, (now - (this.#drawnAt ?? now)) / 1000));
      this.#drawnAt = player.isPlaying ? now : null;
      this.#isDue = false;
      this.#draw();
      if (player.isPlaying) this.#schedule();
    });
  }

  #draw() {
    const { player } = this;
    this.stage.draw();
    this.#timeline.draw();
    this.#inspector.update();
    this.#showCounts();
    write("tick", `tick ${grouped(player.tick)}`);
    write("seconds", `${(player.tick / player.tickRate).toFixed(2)} s`);
    press(element("play"), player.isPlaying);
    press(element("to-live"), player.isAtPresent);
    const speed = typed("speed", HTMLSelectElement);
    if (speed.value !== String(player.speed)) speed.value = String(player.speed);
    if (this.#fragmentTimer) return;
    this.#fragmentTimer = setTimeout(() => {
      this.#fragmentTimer = 0;
      if ((location.hash || "#") !== player.fragment) history.replaceState(null, "", player.fragment);
    }, FRAGMENT_MILLISECONDS);
  }

  #showCounts() {
    const { run, brief, stride } = this.player;
    const counts = { npc: 0, bug: 0, sprinting: 0, stuck: 0 };
    for (const { kind, mood } of this.stage.figures) {
      counts[kind] += 1;
      if (mood === "sprinting" || mood === "stuck") counts[mood] += 1;
    }
    const census = [
      counts.npc && counted(counts.npc, "NPC"),
      counts.bug && counted(counts.bug, "bug"),
      counts.sprinting && `${grouped(counts.sprinting)} sprinting`,
      counts.stuck && `${grouped(counts.stuck)} stuck`,
    ];
    write("census", census.filter(Boolean).join(" · "));
    const cuts = [
      stride > 1 && `keeps one tick in ${grouped(stride)}`,
      run.share > 1 && `shows one agent in ${grouped(run.share)}`,
      run.eventsLeftOut > 0 && `leaves out ${counted(run.eventsLeftOut, "event")}`,
    ].filter(Boolean);
    const advice = brief.stride > 1 ? " For every tick of a stretch, give navsim view --from and --ticks." : "";
    notify("thinned", cuts.length > 0 ? `This run is thinned: the page ${cuts.join(", and ")}.${advice}` : "");
  }
}
