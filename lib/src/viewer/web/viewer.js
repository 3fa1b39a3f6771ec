// Connects the map, the timeline and the inspector to the player, and redraws them when it changes.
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
  /** Called after each picture. */
  onDrawn = () => {};
  #timeline;
  #inspector;
  #isDue = false;
  /** @type {number | null} When the last frame was drawn. Null while paused. */
  #drawnAt = null;
  #fragmentTimer = 0;
  #rareShapesInLegend = 0;

  /** @param {import("viewer/player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.stage = new Stage(typed("stage", HTMLCanvasElement), player, new Camera(player.run.scenery.map));
    this.#timeline = new Timeline(typed("timeline", HTMLCanvasElement), player, (mark) => this.goTo(mark));
    this.#inspector = new Inspector(player);
    player.onChange = () => this.#schedule();
    new ResizeObserver(player.onChange).observe(this.stage.canvas);
    this.#showManifest();
    this.stage.draw();
    showLegend(player);
  }

  /** @param {import("viewer/run.js").Agent | null} agent Selects it, and brings it into view. */
  focus(agent) {
    this.player.select(agent);
    this.stage.draw();
    if (this.stage.chosen) this.stage.reveal(this.stage.chosen.at);
  }

  /** @param {import("viewer/player.js").Mark} mark */
  goTo({ tick, agent, kind }) {
    this.player.visit(tick);
    if (!this.player.covers(tick)) return;
    this.focus(agent);
    if (kind === "first difference") this.#pointOutDifference();
  }

  switchTheme(dark = !isDark()) {
    setTheme(dark);
    showLegend(this.player);
    this.player.onChange();
  }

  /** A difference in a cell, a door, a link or a prop has no agent to select. */
  #pointOutDifference() {
    const { manifest, run, other } = this.player;
    const { part, id } = manifest.difference ?? { part: "", id: "" };
    if (part === "cell") this.stage.spot = JSON.parse(id);
    if (part === "door")
      this.stage.spot =
        (run.scenery.door.get(JSON.parse(id)) ?? other?.scenery.door.get(JSON.parse(id)))?.at ?? null;
    if (part === "link")
      this.stage.spot =
        (run.scenery.link.get(JSON.parse(id)) ?? other?.scenery.link.get(JSON.parse(id)))?.from ?? null;
    if (part === "prop" && other) {
      const [ours, theirs] = [run.scenery.prop, other.scenery.prop];
      const named = [...ours, ...theirs].filter(([, prop]) => prop.id === JSON.parse(id));
      const area = (named.find(([key]) => ours.has(key) !== theirs.has(key)) ?? named[0])?.[1].area;
      this.stage.spot = area ? [area[0], area[1], area[4]] : null;
    }
    if (this.stage.spot) this.stage.reveal(this.stage.spot);
  }

  #showManifest() {
    const { player } = this;
    const { manifest, other } = player;
    element("ghosts").hidden = !other;
    element("difference").hidden = !other && !manifest.difference;
    const difference = player.marks.find(({ kind }) => kind === "first difference");
    const sentences = [
      manifest.difference
        ? `The runs first differ at ${manifest.difference.summary}.`
        : "The runs are the same.",
      manifest.difference && !difference && "That tick is not on this page.",
      manifest.note && `Note: ${manifest.note}.`,
      other && `The ghosts are the expected run, ${manifest.sources[1]}.`,
    ];
    write("difference-text", sentences.filter(Boolean).join(" "));
    element("to-difference").hidden = !difference;
    element("to-difference").onclick = () => difference && this.goTo(difference);
    element("failures").hidden = manifest.failed.length === 0;
    write("failure-count", counted(manifest.failed.length, "failed expectation"));
    player.failures.forEach((mark, i) => {
      const detail = player.covers(mark.tick) ? mark.text : `(not on this page) ${mark.text}`;
      element("failure-list").append(
        jumpItem(mark.tick, manifest.failed[i].expectation, detail, () => this.goTo(mark)),
      );
    });
    element("no-commands").hidden = player.isLive || manifest.hasCommands[0];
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
    if (this.#rareShapesInLegend !== player.run.rareShapes.size) showLegend(player);
    this.#rareShapesInLegend = player.run.rareShapes.size;
    write("tick", `tick ${grouped(player.tick)}`);
    write("seconds", `${(player.tick / player.tickRate).toFixed(2)} s`);
    press(element("play"), player.isPlaying);
    press(element("to-live"), player.isAtPresent && player.isCurrent());
    notify("notice", player.notice.trim());
    this.onDrawn();
    const speed = typed("speed", HTMLSelectElement);
    if (speed.value !== String(player.speed)) speed.value = String(player.speed);
    if (this.#fragmentTimer) return;
    this.#fragmentTimer = setTimeout(() => {
      this.#fragmentTimer = 0;
      if ((location.hash || "#") !== player.fragment) history.replaceState(null, "", player.fragment);
    }, FRAGMENT_MILLISECONDS);
  }

  #showCounts() {
    const { run, manifest, stride } = this.player;
    const counts = { npc: 0, bug: 0, sprinting: 0, stuck: 0 };
    for (const { kind, mood } of this.stage.figures) {
      counts[kind] += 1;
      if (mood === "sprinting" || mood === "stuck") counts[mood] += 1;
    }
    const census = [
      !run.covers(this.player.time) && `this run ended at tick ${grouped(run.last)}`,
      counts.npc && counted(counts.npc, "NPC"),
      counts.bug && counted(counts.bug, "bug"),
      counts.sprinting && `${grouped(counts.sprinting)} sprinting`,
      counts.stuck && `${grouped(counts.stuck)} stuck`,
    ];
    write("census", census.filter(Boolean).join(" · "));
    const cuts = [
      stride > 1 && `keeps one tick in ${grouped(stride)}`,
      run.agentStride > 1 && `shows one agent in ${grouped(run.agentStride)}`,
      run.eventsLeftOut > 0 && `leaves out ${counted(run.eventsLeftOut, "event")}`,
    ].filter(Boolean);
    const advice =
      manifest.stride > 1 ? " For every tick of a stretch, give navsim view --from and --ticks." : "";
    notify("thinned", cuts.length > 0 ? `This run is thinned: the page ${cuts.join(", and ")}.${advice}` : "");
  }
}
