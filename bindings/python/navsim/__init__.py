"""A deterministic navigation engine. Start from Scenario and World."""
from . import _core, records
from ._base import Area, Cell, Command, Duration, Event, InputError, Order, Point, Query, Squad, StateError
from .agents import Bugs, Npcs
from .records import *  # noqa: F401, F403
from .scenario import Scenario
from .world import World

__version__ = _core.VERSION
ENGINE_REVISION = _core.ENGINE_REVISION
"""Peers get the same digests only if they have the same revision."""

__all__ = ["ENGINE_REVISION", "Area", "Bugs", "Cell", "Command", "Duration", "Event", "InputError", "Npcs", "Order", "Point",
           "Query", "Scenario", "Squad", "StateError", "World"]
__all__ += records.__all__
