"""The types that the records are made of, and the errors."""
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Generic, NamedTuple, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

from . import _core

Answer_co = TypeVar("Answer_co", covariant=True)

Numbers: TypeAlias = Iterable[SupportsFloat]
"""(x, y) or (x, y, level) for a place, and (x0, y0, x1, y1) with or without a level for an area."""
Duration: TypeAlias = int | timedelta
"""Ticks, or clock time, which rounds up to whole ticks."""
NpcRef: TypeAlias = SupportsIndex | str
"""An id, or a name or tag."""
Squad: TypeAlias = NpcRef | Iterable[NpcRef]


class InputError(ValueError):
    """A bad or unreadable scenario, setup, snapshot or command text."""


class StateError(RuntimeError):
    """The world cannot do that as it is now."""


class Cell(NamedTuple):
    """x grows east, y grows south, z is the level."""
    x: int
    y: int
    z: int = 0


class Point(NamedTuple):
    """In cells; whole numbers are cell centres."""
    x: float
    y: float
    z: int = 0


class Area(NamedTuple):
    """A rectangle of cells on one level, both corners included."""
    x0: int
    y0: int
    x1: int
    y1: int
    z: int = 0


class Record:
    __slots__ = ()


class Command(Record):
    """What World.apply() takes."""
    __slots__ = ()

    def to_text(self) -> str:
        """As a scenario has it. World.apply() takes that in every language, so it can be sent to a peer."""
        return _core.command_text(self)


class Order(Command):
    """A command that can also be an NPC's first order."""
    __slots__ = ()


@dataclass(kw_only=True, slots=True)
class Event(Record):
    """What World.events() gives."""
    tick: int


class Query(Record, Generic[Answer_co]):
    """What World.ask() takes."""
    __slots__ = ()
