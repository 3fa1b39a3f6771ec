"""Runs the examples of README.md, docs/*.md and each --help. Usage: manual_test.py NAVSIM

Each page gets a copy of scenarios/ and golden/, and its blocks run there in order.

- A `yaml` block must fit the schema. With a `ticks:` key it must also run, and its expectations hold. A first line
  such as `# yard.yaml` names the file that it is saved as.
- In a `sh` block, each command that starts with `navsim` or `parallel` must exit with 0, or as its comment `# exits 1` says.
- In `console` blocks, each `$ curl` to the page's `navsim serve` must get the JSON that is shown, its `tick` aside.
- `<!-- not run: the reason -->` on the line before a block exempts it.

Long jobs are cut short: see shortened().
"""
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n+)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)


def with_option(arguments, option, value):
    if option not in arguments:
        return [*arguments, option, value]
    at = arguments.index(option) + 1
    return [*arguments[:at], value, *arguments[at + 1:]]


def shortened(arguments):
    """The same command and options, with less work."""
    if arguments[0] == "sweep":
        return with_option(arguments, "--seeds", "1..8")
    if arguments[0] == "serve":
        return with_option(arguments, "--port", "0")
    if arguments[0] == "bench":
        if "--scenario" not in arguments and "--maps" not in arguments:
            arguments = with_option(arguments, "--filter", "crowd/100$")
        arguments = with_option(arguments, "--threshold", "1000") if {"--compare", "--against"} & {*arguments} else arguments
        return with_option(arguments, "--repetitions", "1")
    if arguments[:2] == ["verify", "scenarios"]:
        return ["verify", "scenarios/hello.yaml", *arguments[2:]]
    if arguments[0] == "verify" and (len(arguments) == 1 or arguments[1].startswith("-")):
        return ["verify", "scenarios/hello.yaml", *arguments[1:]]
    return arguments


def stand_in(program, arguments):
    """What `navsim` means in an example. A server is stopped once it has said where it listens."""
    if arguments[0] != "serve":
        return subprocess.run([program, *shortened(arguments)], check=False).returncode
    with subprocess.Popen([program, *shortened(arguments)], stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        server.communicate()
        return server.returncode


class Page:
    def __init__(self, program, folder):
        self.folder = Path(folder)
        for part in ("scenarios", "golden"):
            shutil.copytree(ROOT / part, self.folder / part)
        script = self.folder / ".bin/navsim"
        script.parent.mkdir()
        script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "{Path(__file__).resolve()}" "{program}" "$@"\n')
        script.chmod(0o755)
        self.environment = os.environ | {"PATH": f"{script.parent}:{os.environ['PATH']}", "HOME": folder}
        self.ran = 0

    def shell(self, command):
        self.ran += 1
        wanted = re.search(r"#.*\bexits (\d)", command)
        done = subprocess.run(["bash", "-c", command], cwd=self.folder, env=self.environment, check=False, timeout=300,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode != (int(wanted[1]) if wanted else 0):
            yield f"`{command}` exits with {done.returncode}:\n{done.stdout.decode(errors='replace')[-1000:]}"

    def commands(self, text):
        for line in text.replace("\\\n", " ").splitlines():
            if re.match(r"\s*(navsim|parallel) ", line):
                yield from self.shell(line.strip())

    def scenario(self, text, schema):
        import jsonschema  # Here, so that stand_in() starts quickly.
        import yaml

        keys = yaml.safe_load(text)
        yield from (error.message for error in jsonschema.Draft7Validator(schema).iter_errors(keys))
        named = re.match(r"# ([\w/-]+\.yaml)", text)
        name = named[1] if named else "scenarios/example.yaml"
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")
        if "ticks" in keys:
            yield from self.shell(f"navsim run {name}")

    def request(self, command, shown):
        """A GET is repeated, as the world may need time to get there."""
        self.ran += 1
        for _ in range(1 if " -d " in command else 300):
            reply = subprocess.run(command + " --noproxy '*'", shell=True, capture_output=True, check=False).stdout
            if json.loads(reply) | {"tick": 0} == json.loads(shown) | {"tick": 0}:
                return
            time.sleep(0.1)
        yield f"`{command}` gets {reply.decode()}"

    def requests(self, program, text):
        exchanges = re.findall(r"^\$ (curl .+)\n(.+)$", text, re.MULTILINE)
        if not exchanges:
            return
        arguments = shortened(re.search(r"^navsim (serve .+)$", text, re.MULTILINE)[1].split())
        with subprocess.Popen([program, *arguments], cwd=self.folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip().partition("http://")[2]
                for command, shown in exchanges:
                    yield from self.request(command.replace("127.0.0.1:8420", address), shown)
            finally:
                server.send_signal(signal.SIGINT)

    def blocks(self, text, schema):
        for exemption, language, body in BLOCK.findall(text):
            if language == "yaml" and not exemption:
                yield from self.scenario(body, schema)
            elif language == "sh" and not exemption:
                yield from self.commands(body)


def main(program):
    def printed(*arguments):
        return subprocess.run([program, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    schema = json.loads(printed("schema"))
    pages = {str(file.relative_to(ROOT)): file.read_text("utf-8") for file in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
    overview, _, example = printed("--help").partition("Example:\n")
    pages["--help"] = f"```sh\n{example}```"
    names = re.findall(r"^  (\w+) ", overview.partition("Subcommands:")[2], re.MULTILINE)
    faults = [] if "run" in names else ["--help lists no subcommands"]
    for name in names:
        example = printed(name, "--help").partition("Example:\n")[2]
        faults += [] if f"navsim {name}" in example else [f"{name} --help has no example"]
        pages[f"{name} --help"] = f"```sh\n{example}```"
    ran = 0
    for name, text in pages.items():
        with tempfile.TemporaryDirectory() as folder:
            page = Page(program, folder)
            faults += [f"{name}: {fault}" for fault in [*page.blocks(text, schema), *page.requests(program, text)]]
            ran += page.ran
    print(*faults, f"{ran} examples ran; {len(faults)} faults", sep="\n")
    return 1 if faults or ran <= len(names) else 0


sys.exit(stand_in(sys.argv[1], sys.argv[2:]) if sys.argv[2:] else main(Path(sys.argv[1]).resolve()))
