"""A running world."""
from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from threading import RLock
from typing import Any, TypeVar

from . import _core
from ._base import Command, Event, Query
from .agents import Bugs, Npcs
from .records import WorldSetup
from .scenario import Scenario

T = TypeVar("T")


class World:
    """Any thread may call it, and calls on one world take turns. Those that can take long release the GIL."""

    def __init__(self, start: Scenario | WorldSetup) -> None:
        """From a scenario, whose commands it gets as their ticks come, or from a setup."""
        if not isinstance(start, Scenario | WorldSetup):
            raise TypeError(f"a World starts from a Scenario or a WorldSetup, not from {type(start).__name__}")
        self._adopt(_core.Game.start(start._script if isinstance(start, Scenario) else _core.Script.build(start)))

    @classmethod
    def load(cls, snapshot: bytes, scenario: Scenario | None = None) -> World:
        """From save() in any language, or from `navsim run --save`. It gets the scenario's later commands."""
        game = _core.Game.load(bytes(memoryview(snapshot)), None if scenario is None else scenario._script)
        return cls.__new__(cls)._adopt(game)

    def _adopt(self, game: _core.Game) -> World:
        self._game = game
        self._lock = RLock()
        return self

    def _call(self, method: Callable[..., T], *arguments: object) -> T:
        with self._lock:
            return method(*arguments)

    def apply(self, command: Command | str) -> None:
        """Queues a command for the next tick. If the world refuses it then, that is a CommandRejected event.

        Text is one command as a scenario writes it, in YAML or JSON and without `tick`."""
        self._call(self._game.apply_text if isinstance(command, str) else self._game.apply, command)

    def step(self, ticks: int = 1) -> None:
        self._call(self._game.step, operator.index(ticks))

    def advance(self, seconds: float) -> int:
        """Steps the whole ticks that fit into the time, and carries the remainder over. Returns how many."""
        return self._call(self._game.advance, seconds)

    def events(self) -> list[Event]:
        """What happened in all ticks of the last step() or advance()."""
        return self._call(self._game.events)

    def ask(self, query: Query[T]) -> T:
        """Asking never changes the world."""
        with self._lock:
            return self._game.ask(query)

    @property
    def tick(self) -> int:
        return self._call(self._game.tick)

    @property
    def tick_rate(self) -> int:
        return self._call(self._game.tick_rate)

    @property
    def digest(self) -> str:
        """A hash of the observable state, the tick's events and the digest before, as 16 hex digits."""
        return f"{self._call(self._game.digest):016x}"

    def checksum(self) -> str:
        """A hash of the whole state. It shows a desync sooner, costs a few ticks, and may differ between releases."""
        return f"{self._call(self._game.checksum):016x}"

    @property
    def npcs(self) -> Npcs:
        return Npcs(partial(self._call, self._game.npc_count), partial(self._call, self._game.read, False))

    @property
    def bugs(self) -> Bugs:
        return Bugs(partial(self._call, self._game.bug_count), partial(self._call, self._game.read, True))

    def copy(self) -> World:
        """The copy has no recorders."""
        return type(self).__new__(type(self))._adopt(self._call(self._game.copy))

    def copy_from(self, source: World) -> None:
        """A rollback: the world takes the source's state, in its own memory. It keeps its recorders."""
        if not isinstance(source, World):
            raise TypeError(f"the source must be a World, not {type(source).__name__}")
        first, second = sorted((self, source), key=id)
        with first._lock, second._lock:
            self._game.copy_from(source._game)

    def save(self) -> bytes:
        """A snapshot of the whole state, with the queued commands."""
        return self._call(self._game.save)

    def start_recording(self) -> None:
        """From tick 0 on, keeps every command."""
        self._call(self._game.start_recording)

    def save_recording(self) -> str:
        """A scenario that replays the ticks so far."""
        return self._call(self._game.save_recording)

    def start_flight_recorder(self, ticks: int) -> None:
        """From now on, keeps at least the last `ticks` ticks, in bounded memory."""
        self._call(self._game.start_flight_recorder, operator.index(ticks))

    def save_flight(self) -> bytes:
        """The content of a .navflight file, for `navsim diff`. Recording goes on."""
        return self._call(self._game.save_flight)

    def __copy__(self) -> World:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> World:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a World cannot be pickled, as that would lose its scenario; send world.save() instead")

    def __repr__(self) -> str:
        return f"<navsim.World in tick {self.tick}, with {len(self.npcs)} NPCs and {len(self.bugs)} bugs>"
