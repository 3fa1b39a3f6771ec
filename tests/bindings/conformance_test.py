"""Every language against the goldens, the navsim program, and the other languages.

ci/bindings runs it, with `navsim` and one `play-LANGUAGE` for each language on the PATH. A player takes:

- `play SCENARIO`: prints a line of JSON for each tick, with its `digest` and, but for C, its `events`.
- `relay SCENARIO SNAPSHOT OUT X`: goes on from the snapshot, or from the start if that is `-`. It sends NPC 1 to
  [X, 1], steps 50 ticks, and writes OUT.navsave, OUT.navflight and, from the start, OUT.yaml. It prints the digest.
- `exchange FILE`: builds a world, applies commands, steps and asks, all with its own language's types, as
  every_member.json says. It prints one object. C has no such job: JavaScript and C# go through its structs.
- `cost SCENARIO`: see cost.py.
"""
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LANGUAGES = os.environ["NAVSIM_LANGUAGES"].split()
TYPED = [language for language in LANGUAGES if language not in ("c", "windows")]
GOLDENS = sorted(str(file.relative_to(ROOT / "golden").with_suffix("")) for file in ROOT.glob("golden/**/*.golden"))
CHOICE_KEYS = {"type", "status", "reason", "action", "zone", "interaction", "error", "activity", "path_status"}


def printed(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def snake(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().rstrip("_")


def plain(value, key=""):
    """Takes away what is only each language's manner: letter case, absent values, and decimals past the log's."""
    if isinstance(value, dict):
        return {snake(name): plain(part, snake(name)) for name, part in value.items() if part not in (None, "", [])}
    if isinstance(value, list):
        return [plain(part, key) for part in value]
    if isinstance(value, float):
        return round(value * 65536) / 65536
    return snake(value) if key in CHOICE_KEYS else value


def golden_digests(name):
    text = (ROOT / "golden" / f"{name}.golden").read_text()
    head, _, body = text.partition("\ndigests\n")
    facts = dict(line.split(maxsplit=1) for line in head.splitlines())
    last = int(facts["ticks"])
    digests = [digest for line in body.splitlines()[:-1] for digest in line.split()[1:]]
    return dict(zip([*range(0, last, int(facts.get("every", 1))), last], digests, strict=True))


def logged_run(scenario, folder, *options):
    subprocess.run(["navsim", "run", scenario, "--out", folder, *options], stdout=subprocess.DEVNULL, check=True)
    return json_lines((folder / "ticks.jsonl").read_text("utf-8"))


def bundled(scenario, folder):
    (folder / "bundle.yaml").write_text(printed("navsim", "bundle", scenario), "utf-8")
    return folder / "bundle.yaml"


def test_there_are_goldens():
    assert len(GOLDENS) >= 25


@pytest.mark.parametrize("name", GOLDENS)
def test_each_tick_has_the_digest_of_the_golden_and_the_events_of_the_log(name, tmp_path):
    scenario = ROOT / "scenarios" / f"{name}.yaml"
    golden, log = golden_digests(name), logged_run(scenario, tmp_path)
    events = [plain(line.get("events", [])) for line in log]
    for language in LANGUAGES:
        ticks = json_lines(printed(f"play-{language}", "play", bundled(scenario, tmp_path) if language == "js" else scenario))
        assert len(ticks) == len(log), language
        for tick, line in enumerate(ticks):
            assert line["digest"] == golden.get(tick, log[tick]["digest"]), (language, tick)
            if language in TYPED:
                assert plain(line["events"]) == [event | {"tick": tick} for event in events[tick]], (language, tick)


@pytest.mark.parametrize("first", range(len(LANGUAGES)))
def test_a_running_world_passes_through_every_language_and_the_program(first, tmp_path):
    scenario = ROOT / "scenarios/skirmish.yaml"
    order = LANGUAGES[first:] + LANGUAGES[:first]
    # The program plays the ticks from 50 to 100, and the whole, with each language's order as a command.
    starts = [0, *range(100, 50 * len(order) + 1, 50)]
    whole = tmp_path / "whole.yaml"
    orders = "".join(f"  - {{tick: {start + 1}, do: go_to, npc: 1, to: [{leg + 2}, 1]}}\n" for leg, start in enumerate(starts))
    unjudged = scenario.read_text().partition("expect:")[0]
    whole.write_text(unjudged.replace("commands:\n", f"commands:\n{orders}"))
    digests = [line["digest"] for line in logged_run(whole, tmp_path, "--trace", tmp_path / "whole.navtrace")]

    snapshot = "-"
    for leg, (language, start) in enumerate(zip(order, starts, strict=True)):
        out = tmp_path / language
        assert printed(f"play-{language}", "relay", scenario, snapshot, out, str(leg + 2)).strip() == digests[start + 50]
        snapshot = f"{out}.navsave"
        assert "the same" in printed("navsim", "diff", tmp_path / "whole.navtrace", f"{out}.navflight")
        for reader in LANGUAGES:
            assert json_lines(printed(f"play-{reader}", "play", f"{out}.navflight"))[-1]["digest"] == digests[start + 50]
        if leg == 0:
            assert [line["digest"] for line in logged_run(f"{out}.yaml", tmp_path)] == digests[:51]
            for reader in LANGUAGES:
                assert [line["digest"] for line in json_lines(printed(f"play-{reader}", "play", f"{out}.yaml"))] == digests[:51]
            between = tmp_path / "between.yaml"
            between.write_text(unjudged)
            logged_run(between, tmp_path, "--resume", snapshot, "--ticks", "100", "--save", snapshot)


def as_text(record):
    """A command or a query, as a scenario has it."""
    if not isinstance(record, dict):
        return record
    if "seconds" in record:
        return f"{record['seconds']}s"
    return {key: as_text(value) for key, value in record.items() if key != "class"}


@pytest.mark.parametrize("language", TYPED)
def test_every_member_of_every_record_means_what_it_does_in_a_scenario(language, tmp_path):
    job = json.loads((HERE / "every_member.json").read_text("utf-8"))
    commands = [as_text(command) | {"do": snake(command["class"])} for command in job["commands"]]
    scenario = tmp_path / "every_member.yaml"
    setup = (HERE / "every_member.yaml").read_text("utf-8")
    scenario.write_text(f"{setup}commands: {json.dumps(commands, ensure_ascii=False)}", "utf-8")
    log = logged_run(scenario, tmp_path, "--log", "state")
    got = json.loads(printed(f"play-{language}", "exchange", HERE / "every_member.json"))

    # A recording marks the commands that were rejected.
    assert got["recording"].replace(", unchecked: true", "") == printed("navsim", "bundle", scenario)
    assert got["digest"] == log[-1]["digest"]
    assert plain(got["events"]) == [plain(event) | {"tick": line["tick"]} for line in log[1:] for event in line.get("events", [])]

    npcs = [{key: value for key, value in npc.items() if key != "room"} | {"facing": npc["facing"] / 1000}
            for npc in log[-1]["npcs"]]
    assert plain(got["npcs"]) == plain(npcs)
    bugs = [bug | {"colour": int(bug["colour"][1:], 16) if bug["colour"] else -1} for bug in log[-1]["bugs"]]
    assert plain(got["bugs"]) == plain(bugs)

    queries = "".join(json.dumps(as_text(query)) + "\n" for query in job["queries"])
    answers = json_lines(printed("navsim", "query", scenario, "--tick", str(job["ticks"]), given=queries))
    assert plain(got["answers"]) == plain(answers)
