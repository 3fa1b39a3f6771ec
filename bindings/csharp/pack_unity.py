"""Writes the Unity package. Usage: pack_unity.py FOLDER OUT_FOLDER, where FOLDER is what `dotnet pack` was given."""
import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

NAME = "com.navsim.engine"
# By .NET's name for a platform: Unity's for it in the editor, and as a player.
PLATFORMS = {"linux-x64": ("Linux", "Linux64"), "win-x64": ("Windows", "Win64")}
PLUGIN = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {}
  - first:
      Standalone: {}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def meta(path: PurePosixPath, is_folder: bool) -> bytes:
    """Unity skips a file of a tarball that has no .meta file. A GUID must stay the same from release to release."""
    guid = hashlib.md5(f"{NAME}/{path}".encode(), usedforsecurity=False).hexdigest()
    importer = PLUGIN.format(*PLATFORMS[path.parent.name]) if path.parent.name in PLATFORMS else ""
    return (f"fileFormatVersion: 2\nguid: {guid}\n" + ("folderAsset: yes\n" if is_folder else importer)).encode()


def contents(folder: Path, version: str) -> dict[str, bytes]:
    manifest = {"name": NAME, "version": version, "displayName": "navsim", "unity": "2021.2", "license": "MIT",
                "description": "A deterministic navigation engine"}
    assembly = {"name": "Navsim", "allowUnsafeCode": True, "noEngineReferences": True}
    files = {"package.json": json.dumps(manifest, indent=2).encode(),
             "Runtime/Navsim.asmdef": json.dumps(assembly, indent=2).encode()}
    files |= {name: (folder / name).read_bytes() for name in ("README.md", "NOTICES")}
    files |= {f"Runtime/{file.name}": file.read_bytes() for file in folder.glob("Runtime/*.cs")}
    files |= {f"Plugins/{file.parts[-3]}/{file.name}": file.read_bytes() for file in folder.glob("runtimes/*/native/*")}
    for path in list(map(PurePosixPath, files)):
        files |= {f"{part}.meta": meta(part, part != path) for part in [path, *path.parents[:-1]]}
    return files


def main(folder: Path, out: Path) -> None:
    version = ElementTree.parse(folder / "Navsim.csproj").findtext(".//Version", "")
    with tarfile.open(out / f"{NAME}-{version}.tgz", "w:gz") as archive:
        for name, content in sorted(contents(folder, version).items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
