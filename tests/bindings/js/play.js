// The player of conformance_test.py, in JavaScript.
import { readFileSync, writeFileSync } from "node:fs";
import { Scenario, World, init } from "navsim";

const print = (value) => console.log(JSON.stringify(value));

function play(file) {
  const scenario = new Scenario(readFileSync(file));
  for (const world = new World(scenario); world.tick <= scenario.ticks; world.step()) {
    print({ digest: world.digest, events: world.events() });
  }
}

function relay(file, snapshot, out, x) {
  const scenario = new Scenario(readFileSync(file));
  const world = snapshot === "-" ? new World(scenario) : World.load(readFileSync(snapshot), scenario);
  if (snapshot === "-") {
    world.startRecording();
  }
  world.startFlightRecorder(100);
  world.apply({ do: "go_to", npc: 1, to: [Number(x), 1] });
  world.step(50);
  writeFileSync(`${out}.navsave`, world.save());
  writeFileSync(`${out}.navflight`, world.saveFlight());
  if (snapshot === "-") {
    writeFileSync(`${out}.yaml`, world.saveRecording());
  }
  console.log(world.digest);
}

function inCamelCase(record) {
  if (typeof record !== "object" || Array.isArray(record)) {
    return Array.isArray(record) ? record.map(inCamelCase) : record;
  }
  const members = Object.entries(record).filter(([key]) => key !== "class");
  const camel = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(members.map(([key, value]) => [camel(key), inCamelCase(value)]));
}

function rowsOf(agents, fields) {
  const valueOf = (all, row, parts) => (parts === 1 ? all[row] : [...all.slice(row * parts, (row + 1) * parts)]);
  return Array.from({ length: agents.count }, (_, row) =>
    Object.fromEntries(
      fields.split(" ").map((field) => [field, valueOf(agents[field], row, agents[field].length / agents.count)]),
    ),
  );
}

function exchange(file) {
  const job = JSON.parse(readFileSync(file, "utf8"));
  const world = new World(inCamelCase(job.setup));
  world.startRecording();
  for (const command of job.commands) {
    world.apply({ do: command.class.replace(/\B[A-Z]/g, "_$&").toLowerCase(), ...inCamelCase(command) });
  }
  world.step(job.ticks);
  print({
    recording: world.saveRecording(),
    digest: world.digest,
    events: world.events(),
    npcs: rowsOf(world.npcs, "id pos vel radius facing activity pathStatus sprinting stamina pose stuck"),
    bugs: rowsOf(world.bugs, "id cell next progress ready colour"),
    answers: job.queries.map((query) => world.ask(inCamelCase(query))),
  });
}

function cost(file) {
  const world = new World(new Scenario(readFileSync(file)));
  world.step(300);
  const start = world.copy();
  const times = Array.from({ length: 5 }, () => {
    world.copyFrom(start);
    const began = performance.now();
    for (let tick = 0; tick < 200; ++tick) {
      world.step();
      console.assert(world.npcs.pos.length === 30000);
    }
    return performance.now() - began;
  });
  console.log(Math.min(...times), world.digest);
}

await init();
({ play, relay, exchange, cost })[process.argv[2]](...process.argv.slice(3));
