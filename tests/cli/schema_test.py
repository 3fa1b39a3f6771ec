"""The JSON Schema, judged by an independent validator, and the reference page. Usage: schema_test.py NAVSIM"""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

NAVSIM = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
BASE = {"ticks": 1, "grid": {"size": [9, 9]}, "npcs": [{"id": 1, "at": [0, 0]}], "bugs": [{"id": 1, "at": [1, 1]}]}

RIGHT = """
{x-anything: [1], $schema: a.json, seed: 18446744073709551615, commands: null}
{seed: null, name: null, preset: null, settings: {radius: null}, grid: {size: [9, 9], rows: null}}
{npcs: [{id: 1, at: [0, 0], name: null, mover: null, order: null, keys: null}], expect: [{event: stuck, by: null}]}
{ticks: 1.5s, settings: {path: {node_budget: none}, bugs: {step: 250ms}}}
{roles: {golem: {radius: 0.9}, ghost: null}, grid: {rows: ['.~.', '...'], legend: {'~': {speed_factor: 2}}}}
{grid: {levels: [['.H', '..'], ['.H', '..']], scale: 2, indoor: [[0, 0, 1, 1, 1]]}}
{npcs: [{id: 1, at: [0.5, 1], keys: brass, order: {do: patrol, points: [[1, 1]], urgency: high}}]}
{commands: [{tick: 2s, do: stop, npc: [1]}, {do: set_cell, at: [3, 3], cell: '#'}]}
{expect: [{event: stuck, npc: [1], action: jump, max: 2}, {npc: 1, pos.x: 0}, {bug: 1, cell: [1, 1]}]}
"""
WRONG = """
{tikcs: 5}
{ticks: soon}
{ticks: -1}
{ticks: null}
{npcs: [{id: null, at: [0, 0]}]}
{version: 2}
{preset: fancy}
{settings: {path: {cots: time}}}
{settings: {radius: 9}}
{roles: {golem: {speed: 1}}}
{grid: {size: [9, 9], rows: ['.']}}
{grid: {size: [0, 9]}}
{npcs: [{at: [0, 0]}]}
{npcs: [{id: 0, at: [0, 0]}]}
{npcs: [{id: 1, at: [0]}]}
{npcs: [{id: 1, at: [0, 0], order: {do: stop}}]}
{npcs: [{id: 1, at: [0, 0], order: {do: wander, npc: 1}}]}
{bugs: [{id: 1, at: [0.5, 0]}]}
{grid: {file: a.tmx, cells: [{layer: Walls}]}}
{rooms: [{id: den}]}
{rooms: [{id: den, blueprint: den.json, area: [0, 0, 3, 3]}]}
{commands: [{npc: 1}]}
{commands: [{do: go_to, npc: 1}]}
{commands: [{do: stop, npc: 1, to: [1, 1]}]}
{commands: [{do: stop, npc: 1, tick: 0}]}
{commands: [{do: set_cell, at: [3, 3], cell: wall}]}
{expect: [{event: arrive}]}
{expect: [{event: avoided}]}
{expect: [{event: arrived, reason: stuck}]}
{expect: [{event: path_found, expanded: 1}]}
{expect: [{npc: 1, activity: dancing}]}
{expect: [{bug: 1, activity: idle}]}
{expect: [{activity: idle}]}
"""


def navsim(*arguments):
    return subprocess.run([NAVSIM, *arguments], capture_output=True, encoding="utf-8", check=False)


class Schema(unittest.TestCase):
    schema = json.loads(navsim("schema").stdout)
    validator = jsonschema.Draft7Validator(schema)

    def test_is_a_schema(self):
        jsonschema.Draft7Validator.check_schema(self.schema)

    def test_every_shipped_scenario_and_the_starter_validate(self):
        with tempfile.TemporaryDirectory() as folder:
            navsim("init", folder)
            files = [*ROOT.glob("scenarios/**/*.yaml"), *ROOT.glob("examples/**/*.yaml"), Path(folder, "scenario.yaml")]
            self.assertGreater(len(files), 20)
            for file in files:
                with self.subTest(file=file):
                    self.validator.validate(yaml.safe_load(file.read_bytes()))

    def test_agrees_with_the_loader(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "case.json")
            for lines, is_right in ((RIGHT, True), (WRONG, False)):
                for line in lines.strip().splitlines():
                    scenario = BASE | yaml.safe_load(line)
                    file.write_text(json.dumps(scenario))
                    with self.subTest(line=line):
                        self.assertEqual(self.validator.is_valid(scenario), is_right)
                        self.assertEqual(navsim("check", file).returncode, 0 if is_right else 2)

    def test_every_setting_is_described_and_its_default_changes_nothing(self):
        def defaults(shape):
            for key, inner in shape["properties"].items():
                self.assertIn("description", inner, key)
                yield key, dict(defaults(inner)) if "properties" in inner else inner.get("default", "none")

        with tempfile.TemporaryDirectory() as folder:
            fingerprints = set()
            for settings in ({}, dict(defaults(self.schema["properties"]["settings"]))):
                self.validator.validate(BASE | {"settings": settings})
                Path(folder, "a.json").write_text(json.dumps(BASE | {"settings": settings}))
                self.assertEqual(navsim("verify", f"{folder}/a.json", "--update", "--golden", folder).returncode, 0)
                lines = Path(folder, "a.golden").read_text().splitlines()
                fingerprints.update(line for line in lines if line.startswith("fingerprint"))
            self.assertEqual(len(fingerprints), 1)

    def test_the_reference_page_is_current(self):
        self.assertTrue(navsim("schema", "--markdown").stdout == (ROOT / "docs/reference.md").read_text("utf-8"),
                        "it is stale; run: navsim schema --markdown > docs/reference.md")


unittest.main()
