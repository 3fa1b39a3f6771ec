// Builds a world, and sends a guard across it.
import { World, init } from "navsim";

await init();
const world = new World({
  grid: { rows: ["....#...", "........", "....#..."] },
  npcs: [{ id: 1, name: "guard", at: [0, 0] }],
});
world.apply({ do: "go_to", npc: "guard", to: [7, 2] });

const ray = world.ask({ ask: "raycast", from: [0, 0], to: [7, 0] });
console.log(ray.hit ? `the way east ends at ${ray.at}` : "the way east is clear");

while (!world.events().some((event) => event.type === "arrived")) {
  world.advance(0.033); // The time since the last frame.
  const [x, y] = world.npcs.pos;
  console.log(x, y); // Draw it.
}
console.log(`arrived by tick ${world.tick}, with the digest ${world.digest}`);
world.dispose();
