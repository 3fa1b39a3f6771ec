// Opens the page: from the runs that it holds, or from the server that sent it.
import { bindControls } from "viewer/controls.js";
import { element, notify } from "viewer/dom.js";
import { Orders } from "viewer/orders.js";
import { Chunk } from "viewer/chunk.js";
import { Player } from "viewer/player.js";
import { bindPointer } from "viewer/pointer.js";
import { Run } from "viewer/run.js";
import { Connection } from "viewer/server.js";
import { setTheme } from "viewer/theme.js";
import { Viewer } from "viewer/viewer.js";

/** How far back a live page can be wound, unless its URL has `?history=SECONDS`. */
const LIVE_SECONDS = 60;

/** @type {import("viewer/player.js").Manifest} */
const manifest = JSON.parse(element("manifest").textContent ?? "");
const darkness = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {Player} player
 * @param {Connection} [connection]
 */
function open(player, connection) {
  const viewer = new Viewer(player);
  const orders = connection && new Orders(viewer, connection);
  bindControls(viewer, orders?.bindings ?? []);
  bindPointer(viewer.stage, player, orders);
  darkness.onchange = () => viewer.switchTheme(darkness.matches);
  onhashchange = () => {
    player.fragment = location.hash;
    viewer.focus(player.selection);
  };

  const firstMark = ["first difference", "failed expectation"].flatMap((wanted) =>
    player.marks.filter(({ kind, tick }) => kind === wanted && player.covers(tick)),
  )[0];
  player.isPlaying = player.isLive || !matchMedia("(prefers-reduced-motion)").matches;
  if (location.hash.length > 1) dispatchEvent(new HashChangeEvent("hashchange"));
  else if (firstMark) viewer.goTo(firstMark);
  player.onChange();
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
  const seconds = Math.max(1, Number(new URLSearchParams(location.search).get("history")) || LIVE_SECONDS);
  const connection = new Connection(manifest);
  connection.onChunks = ([first, ...rest]) => {
    const player = new Player(manifest, new Run(first));
    player.isCurrent = () => connection.isCurrent;
    player.toEnd();
    player.extend(rest, seconds);
    connection.onChunks = (chunks) => player.extend(chunks, seconds);
    open(player, connection);
  };
}

setTheme(darkness.matches);
if (manifest.sources.length > 0) await openReplay();
else openLive();
