"""The state of all NPCs or all bugs, field by field."""
from collections.abc import Callable
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from .records import Activity, PathStatus


class Agents:
    """Each property is a new array of the present state, with one row an agent, in id order."""

    def __init__(self, count: Callable[[], int], read: Callable[[str], NDArray[np.float64]]) -> None:
        self._count = count
        self._read = read

    def __len__(self) -> int:
        return self._count()

    @property
    def id(self) -> NDArray[np.int64]:
        return self._whole("id")

    def _whole(self, field: str) -> NDArray[np.int64]:
        return self._read(field).astype(np.int64)

    def _flag(self, field: str) -> NDArray[np.bool_]:
        return self._read(field).astype(np.bool_)


class Npcs(Agents):
    """Each property is a new array of the present state, with one row an NPC, in id order."""

    @property
    def pos(self) -> NDArray[np.float64]:
        """x, y and level."""
        return self._read("pos")

    @property
    def vel(self) -> NDArray[np.float64]:
        """x and y, in cells a second."""
        return self._read("vel")

    @property
    def radius(self) -> NDArray[np.float64]:
        """In cells."""
        return self._read("radius")

    @property
    def facing(self) -> NDArray[np.float64]:
        """In degrees: east is 0, north 90."""
        return self._read("facing")

    @property
    def stamina(self) -> NDArray[np.float64]:
        """1 is full."""
        return self._read("stamina")

    @property
    def pose(self) -> NDArray[np.float64]:
        """0 crouches, 1 stands."""
        return self._read("pose")

    @property
    def activity(self) -> NDArray[np.str_]:
        """Words of navsim.Activity."""
        return np.array(get_args(Activity))[self._whole("activity")]

    @property
    def path_status(self) -> NDArray[np.str_]:
        """Words of navsim.PathStatus."""
        return np.array(get_args(PathStatus))[self._whole("path_status")]

    @property
    def sprinting(self) -> NDArray[np.bool_]:
        return self._flag("sprinting")

    @property
    def stuck(self) -> NDArray[np.bool_]:
        return self._flag("stuck")


class Bugs(Agents):
    """Each property is a new array of the present state, with one row a bug, in id order."""

    @property
    def cell(self) -> NDArray[np.int64]:
        """x, y and level."""
        return self._whole("cell")

    @property
    def next(self) -> NDArray[np.int64]:
        """Its own cell, if it has nowhere to go."""
        return self._whole("next")

    @property
    def progress(self) -> NDArray[np.float64]:
        """Toward `next`: 0 to 1."""
        return self._read("progress")

    @property
    def ready(self) -> NDArray[np.bool_]:
        """Whether it may step in the next tick."""
        return self._flag("ready")

    @property
    def colour(self) -> NDArray[np.int64]:
        """0xRRGGBB, or -1 for none."""
        return self._whole("colour")
