"""The player of conformance_test.py, in Python."""
import dataclasses
import json
import sys
import time
from datetime import timedelta
from pathlib import Path

import navsim


def events_of(world):
    return [{"type": type(event).__name__} | dataclasses.asdict(event) for event in world.events()]


def play(file):
    scenario = navsim.Scenario.load(file)
    world = navsim.World(scenario)
    while world.tick <= scenario.ticks:
        print(json.dumps({"digest": world.digest, "events": events_of(world)}))
        world.step()


def relay(file, snapshot, out, x):
    scenario = navsim.Scenario.load(file)
    if snapshot == "-":
        world = navsim.World(scenario)
        world.start_recording()
    else:
        world = navsim.World.load(Path(snapshot).read_bytes(), scenario)
    world.start_flight_recorder(100)
    world.apply(navsim.GoTo(npc=1, to=(float(x), 1)))
    world.step(50)
    Path(f"{out}.navsave").write_bytes(world.save())
    Path(f"{out}.navflight").write_bytes(world.save_flight())
    if snapshot == "-":
        Path(f"{out}.yaml").write_text(world.save_recording(), "utf-8")
    print(world.digest)


def record_of(data):
    if "class" not in data:
        return timedelta(**data) if "seconds" in data else data
    members = {"from_" if key == "from" else key: value for key, value in data.items() if key not in ("class", "do", "ask")}
    return getattr(navsim, data["class"])(**members)


def rows_of(agents, fields):
    return [dict(zip(fields, row)) for row in zip(*(getattr(agents, field).tolist() for field in fields))]


def exchange(file):
    job = json.loads(Path(file).read_bytes(), object_hook=record_of)
    world = navsim.World(job["setup"])
    world.start_recording()
    for command in job["commands"]:
        world.apply(command)
    world.step(job["ticks"])
    print(json.dumps({
        "recording": world.save_recording(), "digest": world.digest, "events": events_of(world),
        "npcs": rows_of(world.npcs, "id pos vel radius facing activity path_status sprinting stamina pose stuck".split()),
        "bugs": rows_of(world.bugs, "id cell next progress ready colour".split()),
        "answers": [dataclasses.asdict(world.ask(query)) for query in job["queries"]]}))


def cost(file):
    world = navsim.World(navsim.Scenario.load(file))
    world.step(300)
    start, times = world.copy(), []
    for _ in range(5):
        world.copy_from(start)
        began = time.perf_counter()
        for _ in range(200):
            world.step()
            assert world.npcs.pos.shape == (10000, 3)
        times.append(time.perf_counter() - began)
    print(1000 * min(times), world.digest)


{"play": play, "relay": relay, "exchange": exchange, "cost": cost}[sys.argv[1]](*sys.argv[2:])
