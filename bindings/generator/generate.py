"""Writes each language's records. Usage: generate.py NAVSIM_DESCRIBE"""
import json
import subprocess
import sys
from pathlib import Path

import for_c
import for_csharp
import for_js
import for_python
from model import Model

ROOT = Path(__file__).resolve().parents[2]


def read_model(program: str) -> Model:
    return Model(json.loads(subprocess.run([program], stdout=subprocess.PIPE, check=True).stdout))


def files(model: Model) -> dict[Path, str]:
    return {ROOT / "lib/include/navsim/navsim.h": for_c.header(model),
            ROOT / "bindings/python/navsim/records.py": for_python.module(model),
            ROOT / "bindings/js/src/records.d.ts": for_js.declarations(model),
            ROOT / "bindings/js/src/layouts.js": for_js.layouts(model),
            ROOT / "bindings/csharp/Runtime/Records.cs": for_csharp.source(model)}


if __name__ == "__main__":
    for file, text in files(read_model(sys.argv[1])).items():
        if not file.exists() or file.read_text("utf-8") != text:
            file.write_text(text, "utf-8")
            print(f"wrote {file.relative_to(ROOT)}")
