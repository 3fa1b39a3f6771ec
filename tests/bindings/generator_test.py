"""Checks the generated records. Usage: generator_test.py NAVSIM_DESCRIBE COMPILER"""
import json
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bindings/generator"))
import generate  # noqa: E402

MODEL = generate.read_model(sys.argv[1])


def binary_interface(version):
    """A line for each thing that a compiled program relies on."""
    for name, choices in MODEL.enums.items():
        yield from (f"{name} {choice}={index}" for index, choice in enumerate(choices))
    for record in MODEL.records.values():
        layout = MODEL.layout(record, 8, version)
        slots = [f"{slot.member.name}:{slot.member.type.shape}@{slot.offset}" for slot in layout.slots]
        yield " ".join([record.name, f"kind={record.kind}", f"size={layout.size}", *slots])


def records_in(data):
    if isinstance(data, dict) and "class" in data:
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from records_in(part)


class Records(unittest.TestCase):
    def test_the_files_are_what_bindings_generate_would_write(self):
        self.assertEqual([file for file, text in generate.files(MODEL).items() if file.read_text("utf-8") != text], [])

    def test_a_compiler_puts_each_member_where_the_other_languages_look(self):
        lines = ["#include <navsim/navsim.h>"]
        for record in MODEL.records.values():
            layout = MODEL.layout(record, 8)
            lines += [f"_Static_assert(sizeof(Navsim{record.name}) == {layout.size}, \"{record.name}\");"]
            for slot in layout.slots:
                places = {slot.member.name: slot.offset} | ({f"has_{slot.member.name}": slot.flag} if slot.flag else {})
                lines += [f"_Static_assert(offsetof(Navsim{record.name}, {name}) == {at}, \"{name}\");"
                          for name, at in places.items()]
        subprocess.run([sys.argv[2], "-xc", "-std=c11", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                        f"-I{ROOT}/lib/include", "-"], input="\n".join([*lines, ""]), text=True, check=True)

    def test_the_released_layout_has_not_changed(self):
        """If this fails, give the new member `.since(N)` with a new snapshot version, or put the new choice last."""
        released = (ROOT / "tests/fixtures/1.1/c-layout-3.txt").read_text().splitlines()
        self.assertGreater(len(released), 100)
        self.assertEqual(set(released) - set(binary_interface(3)), set())

    def test_the_sample_for_the_languages_has_every_member_of_every_input(self):
        sample = json.loads((ROOT / "tests/bindings/every_member.json").read_text("utf-8"))
        given = {(record["class"], key) for record in records_in(sample) for key in record}
        inputs = [record for record in MODEL.records.values() if record.is_input]
        self.assertEqual({(record.name, member.name) for record in inputs for member in record.members} - given,
                         # Each language's own tests have these.
                         {("GridSetup", "width"), ("GridSetup", "height"), ("Overrides", "seed"), ("Overrides", "settings"),
                          ("NpcsQuery", "npc")})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
