// What the package's types must let through, and what they must refuse.
import { type Command, type Point, World } from "navsim";

const world = new World({ grid: { width: 4, height: 4 }, npcs: [{ id: 1, order: { do: "hold" } }] });
const order: Command = { do: "go_to", npc: world.npcs.id, to: [1, 2], urgency: "high" };
world.apply(order);
export const points: Point[] = world.ask({ ask: "path", from: [0, 0], to: [1, 1] }).points;
export const labels: string[] = world.events().flatMap((event) => (event.type === "arrived" ? [event.label] : []));
export const drawn: Float32Array = world.npcs.read("pos", new Float32Array(3));

// @ts-expect-error: it has no goal.
world.apply({ do: "go_to", npc: 1 });
// @ts-expect-error: there is no such urgency.
world.apply({ do: "hold", npc: 1, urgency: "great" });
// @ts-expect-error: a ray has no points.
world.ask({ ask: "raycast", from: [0, 0], to: [1, 1] }).points;
// @ts-expect-error: only bugs have it.
world.npcs.read("cell");
