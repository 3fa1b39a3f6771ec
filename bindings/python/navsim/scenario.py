"""Scenario files and flight recordings."""
from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from . import _core
from .records import Overrides, Report


class Scenario:
    """A scenario or a flight recording. It never changes, and any number of worlds can play it."""

    def __init__(self, script: _core.Script) -> None:
        if not isinstance(script, _core.Script):
            raise TypeError("a Scenario comes from Scenario.load() or Scenario.parse()")
        self._script = script

    @classmethod
    def load(cls, file: str | PathLike[str], *, seed: int | None = None, settings: Iterable[str] = ()) -> Scenario:
        """Reads a file. `seed` and `settings`, such as "path.cost=time", act as --seed and --set do."""
        return cls(_core.Script.load(file, Overrides(seed=seed, settings=settings)))

    @classmethod
    def parse(cls, content: str | bytes, file: str | PathLike[str] = "scenario", *, seed: int | None = None,
              settings: Iterable[str] = ()) -> Scenario:
        """The same from memory. `file` names it in messages, and is where the files that it names are looked for."""
        data = content.encode() if isinstance(content, str) else bytes(memoryview(content))
        return cls(_core.Script.parse(data, file, Overrides(seed=seed, settings=settings)))

    @property
    def name(self) -> str:
        return self._script.name()

    @property
    def ticks(self) -> int:
        """The last tick of its run."""
        return self._script.ticks()

    def run(self) -> Report:
        """Plays it to its end and checks its expectations, as `navsim run` does. It releases the GIL."""
        return self._script.run()

    def __repr__(self) -> str:
        return f"<navsim.Scenario {self.name!r} of {self.ticks} ticks>"
