// Opens the page: from the runs that it holds, or from the server that sent it.
import { bindControls } from "viewer/controls.js";
import { element, notify } from "viewer/dom.js";
import { Orders } from "viewer/orders.js";
import { Chunk } from "viewer/chunk.js";
import { Player } from "viewer/player.js";
import { bindPointer } from "viewer/pointer.js";
import { Run } from "viewer/run.js";
import { followServer } from "viewer/server.js";
import { setTheme } from "viewer/theme.js";
import { Viewer } from "viewer/viewer.js";

/** How far back a live page can be wound. */
const LIVE_SECONDS = 60;

/** @type {import("viewer/player.js").Manifest} */
const manifest = JSON.parse(element("manifest").textContent ?? "");
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @param {Player} player */
function open(player) {
  const viewer = new Viewer(player);
  const orders = player.isLive ? new Orders(viewer) : undefined;
  bindControls(viewer, orders?.bindings ?? []);
  bindPointer(viewer.stage, player, orders);
  darkness.onchange = () => viewer.switchTheme(darkness.matches);
  onhashchange = () => {
    player.fragment = location.hash;
    viewer.focus(player.selection);
  };

  const firstMark = ["first difference", "failed expectation"].flatMap((wanted) =>
    player.marks.filter(({ kind }) => kind === wanted),
  )[0];
  player.isPlaying = player.isLive || !matchMedia("(prefers-reduced-motion)").matches;
  if (location.hash.length > 1) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (firstMark) viewer.goTo(firstMark);
  player.onChange();
  return { player, orders };
}

/** @param {string[]} lines */
async function readRun(lines) {
  const [first, ...rest] = await Promise.all(lines.map(Chunk.unpack));
  const run = new Run(first);
  for (const chunk of rest) run.add(chunk);
  return run;
}

async function openReplay() {
  const encoded = [...document.querySelectorAll(".run")].map((script) =>
    script.textContent.trim().split(/\s+/),
  );
  const runs = await Promise.all(encoded.map(readRun)).catch(() => null);
  if (runs && encoded.flat().length === manifest.chunks) open(new Player(manifest, runs[0], runs[1]));
  else notify("problem", "This file is damaged or cut short. Make it again with navsim view.");
}

function openLive() {
  /** @type {ReturnType<typeof open> | undefined} */
  let page;
  followServer(manifest.server, (chunk) => {
    if (!page) return void (page = open(new Player(manifest, new Run(chunk))));
    const { player, orders } = page;
    const wasAtPresent = player.isAtPresent;
    const isAfterBreak = chunk.header.start && chunk.header.ticks[0] > player.last + manifest.tickRate;
    if (isAfterBreak) player.run = new Run(chunk);
    else player.run.add(chunk);
    player.run.forget(player.last - LIVE_SECONDS * manifest.tickRate);
    if (wasAtPresent && !player.isAtPresent) player.toEnd();
    else player.seek(player.time);
    orders?.suggest();
  });
}

setTheme(darkness.matches);
if (manifest.sources.length > 0) await openReplay();
else openLive();
