// The JSON Schema under Ajv, the validator of most JavaScript tools.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import test from "node:test";
import Ajv from "ajv";

test("the schema compiles in strict mode, and tells right from wrong", () => {
  const schema = JSON.parse(execSync("navsim schema", { maxBuffer: Infinity }).toString());
  const isValid = new Ajv({ strict: true }).compile(schema);
  const npc = { id: 1, at: [0, 0], speed: null, order: { do: "go_to", to: [1, 1] } };
  assert.ok(isValid({ ticks: "2s", grid: { size: [9, 9] }, npcs: [npc] }), JSON.stringify(isValid.errors));
  assert.ok(!isValid({ npcs: [{ ...npc, order: { do: "go_to" } }] }));
  assert.ok(!isValid({ npcs: [{ ...npc, order: { do: "fly" } }] }));
  assert.ok(!isValid({ grid: { size: [9, 9], rows: ["."] } }));
});
