// A crowd on a canvas. The engine and the scenario are bundled into one script, so the page opens from a file.
import { Scenario, World, init } from "navsim";
import wasm from "navsim/navsim.wasm";
import market from "./market.yaml";

const PIXELS = 16; // A cell.
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/**
 * @param {World} world
 * @param {Set<number>} squad
 */
function draw(world, squad) {
  const { width, height, cells } = world.ask({ ask: "describe_level" }).grid;
  [canvas.width, canvas.height] = [width * PIXELS, height * PIXELS];
  pen.scale(PIXELS, PIXELS);
  pen.fillStyle = "#f3efe4";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#444";
  [...cells].forEach((cell, i) => cell === "#" && pen.fillRect(i % width, Math.floor(i / width), 1, 1));

  const { id, pos, radius } = world.npcs;
  id.forEach((npc, i) => {
    pen.fillStyle = squad.has(npc) ? "#1560d0" : "#d08a30";
    pen.beginPath();
    pen.arc(pos[3 * i] + 0.5, pos[3 * i + 1] + 0.5, radius[i], 0, 2 * Math.PI);
    pen.fill();
  });
}

async function main() {
  await init(wasm);
  const world = new World(new Scenario(market));
  const squad = new Set(world.ask({ ask: "describe_npcs", npc: "squad" }).npcs.map((npc) => npc.id));
  let arrived = 0;

  canvas.onclick = (click) => {
    const { width, cells } = world.ask({ ask: "describe_level" }).grid;
    const [x, y] = [click.offsetX, click.offsetY].map((part) => Math.floor((part * width) / canvas.clientWidth));
    if (click.shiftKey) {
      world.apply({ do: "set_cell", at: [x, y], cell: cells[y * width + x] === "#" ? "." : "#", displace: true });
    } else {
      world.apply({ do: "go_to", npc: "squad", to: [x, y], formation: "box" });
      arrived = 0;
    }
  };

  let last = performance.now();
  requestAnimationFrame(function frame() {
    const now = performance.now();
    world.advance(Math.min(0.25, (now - last) / 1000)); // A hidden tab does not catch up.
    last = now;
    arrived += world.events().filter((event) => event.type === "arrived").length;
    draw(world, squad);
    output.value = `tick ${world.tick}, digest ${world.digest}, ${arrived} of ${squad.size} arrived`;
    requestAnimationFrame(frame);
  });
}

main().catch((error) => (output.value = String(error)));
