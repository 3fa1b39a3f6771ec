"""The commands, events, queries and parts of a setup.

Written by bindings/generate from the engine's field lists. Do not edit.
"""
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from ._base import Area, Cell, Command, Duration, Event, NpcRef, Numbers, Order, Point, Query, Record, Squad

__all__ = [
    "Activity", "AddDoor", "AddLink", "AddProp", "AgentsAnswer", "AmbientPair", "Arrived", "BlueprintCell",
    "BotNavigate", "BotNavigateArrived", "BotNavigateCancel", "BotNavigateFailed", "BoxQuery", "BugAdvanced",
    "BugArrived", "BugExited", "BugPathNeeded", "BugStuck", "BugStuckReason", "BuildAnswer", "BuildFault", "BuildQuery",
    "CancelReason", "Chase", "CircleQuery", "CommandRejected", "ConversationEnded", "ConversationQueued",
    "ConversationStarted", "Direction", "Displaced", "DoorClosed", "DoorOpened", "DoorState", "DoorUnlocked", "Drive",
    "EndConversation", "FellShort", "Flee", "Formation", "GaveUp", "GiveUpReason", "GoTo", "GridSetup", "Hold",
    "Interaction", "Left", "LevelAnswer", "LevelQuery", "LinkEntered", "LinkLeft", "LinkLeg", "LookAt", "Map",
    "Mobility", "Mover", "Navigate", "NavigateError", "NearestAnswer", "NearestQuery", "NpcDescription", "NpcStatus",
    "NpcsAnswer", "NpcsQuery", "Outcome", "Overrides", "PathFound", "PathStatus", "Patrol", "PatrolMode", "Preset",
    "Prop", "PropMatch", "Push", "RayKind", "RaycastAnswer", "RaycastQuery", "ReachableAnswer", "ReachableQuery",
    "Rejection", "Remove", "RemoveDoor", "RemoveLink", "RemoveProp", "Replan", "Report", "Role", "Room", "Route",
    "RunMetrics", "Said", "Say", "Set", "SetBugGoals", "SetBugPath", "SetCell", "SetDoor", "SetExits", "SetLink",
    "SpawnBug", "SpawnNpc", "Standing", "StepBug", "Stop", "StopNavigation", "Stuck", "StuckAction", "TargetType",
    "Teleport", "Teleported", "Terrain", "TerrainFactor", "Then", "Urgency", "WalkAnswer", "WalkQuery", "Wander",
    "WorldSetup", "Yielded", "Zone"
]

Activity = Literal[
    "idle", "walking", "patrolling", "chasing", "fleeing", "wandering", "yielding", "queueing", "conversing",
    "inactive", "navigating_to_prop", "arrived_at_prop", "idle_wandering", "getting_coffee", "working",
    "sleeping_walking", "sleeping", "offline", "holding", "driving", "pushed", "crossing"
]
BugStuckReason = Literal[
    "no_route", "deadlock"
]
BuildFault = Literal[
    "outside_map", "door", "prop", "buries_bug", "buries_start", "no_way", "cuts_off_start", "cuts_off_bug"
]
CancelReason = Literal[
    "user_cancel", "status_change", "new_navigation", "prop_removed"
]
Direction = Literal[
    "north", "east", "south", "west"
]
DoorState = Literal[
    "open", "closed", "locked"
]
Formation = Literal[
    "none", "cluster", "box", "line", "column", "wedge"
]
GiveUpReason = Literal[
    "unreachable", "stuck", "target_lost"
]
Interaction = Literal[
    "none", "work", "inspect", "point", "coffee", "read", "look"
]
Mobility = Literal[
    "healthy", "injured", "heavy_load", "elderly"
]
Mover = Literal[
    "smooth", "direct"
]
NavigateError = Literal[
    "prop_not_found", "ambiguous_prop", "unreachable"
]
NpcStatus = Literal[
    "none", "idle", "active", "sleeping", "offline"
]
PathStatus = Literal[
    "none", "computing", "complete", "partial", "invalid"
]
PatrolMode = Literal[
    "loop", "back_and_forth", "once"
]
Preset = Literal[
    "realistic", "arcade", "rts"
]
RayKind = Literal[
    "walk", "shot"
]
Rejection = Literal[
    "bad_value", "not_found", "duplicate", "outside_map", "blocked", "no_room", "would_bury", "not_applicable",
    "too_early", "off_path", "cell_taken"
]
Standing = Literal[
    "held", "failed", "open"
]
StuckAction = Literal[
    "vault", "jump", "soft_fail", "replan", "teleport", "offset_goal", "give_up"
]
TargetType = Literal[
    "any", "prop", "zone", "position"
]
Then = Literal[
    "stay", "leave"
]
Urgency = Literal[
    "none", "low", "medium", "high"
]
Zone = Literal[
    "nw", "n", "ne", "w", "center", "e", "sw", "s", "se"
]


@dataclass(kw_only=True, slots=True)
class TerrainFactor(Record):
    _kind: ClassVar[int] = 7004
    symbol: str
    speed_factor: float = 1


@dataclass(kw_only=True, slots=True)
class Role(Record):
    _kind: ClassVar[int] = 7005
    name: str
    speed_factor: float = 1
    """Its speed, over `base_speed`."""
    radius: float | None = None
    """Body radius. In cells."""
    terrain: Iterable[TerrainFactor] = ()
    """Its own speed factor on a map character; 0 is impassable."""
    flies: bool = False
    """Every cell that `terrain` does not list is floor to it."""
    mass: float | None = None
    """Who moves whom; by default 1, or see `crowd.mass_by_size`."""
    layer: str = ""
    """It collides only within its layer: `ground`, `air` if it flies, `none` or your own."""


@dataclass(kw_only=True, slots=True)
class Terrain(Record):
    _kind: ClassVar[int] = 7003
    symbol: str
    """A printable ASCII character that is not built in."""
    speed_factor: float = 1
    """Speed on it, over that on floor. At 0 only a role that lists it can use it."""


@dataclass(kw_only=True, slots=True)
class GridSetup(Record):
    """A map to build: its `rows`, or open floor of a `width` and `height`."""
    _kind: ClassVar[int] = 7001
    rows: Iterable[str] = ()
    """One character a cell: row after row, level after level."""
    width: int = 0
    """Of open floor, in place of `rows`."""
    height: int = 0
    """Of open floor, in place of `rows`."""
    levels: int = 1
    """How many levels the rows make up."""
    indoor: Iterable[Numbers] = ()
    """Where nobody sprints."""
    legend: Iterable[Terrain] = ()
    """Terrain of your own."""


@dataclass(kw_only=True, slots=True)
class Prop(Record):
    _kind: ClassVar[int] = 7008
    id: str
    """What it is called. Several may share a name."""
    at: Numbers
    """Its north-west cell, counted from the room's."""
    span: Numbers = (1, 1)
    """Width and depth, cut off at the room's edge. In cells."""
    solid: bool = True
    """It blocks like a wall."""


@dataclass(kw_only=True, slots=True)
class Room(Record):
    _kind: ClassVar[int] = 7007
    id: str
    """Its name in commands, events and URLs."""
    name: str = ""
    """Its name for people; by default made from the id."""
    area: Numbers
    """Where it lies on the map."""
    walled: bool = False
    """Make its border wall, and the rest floor."""
    doors: Iterable[Numbers] = ()
    """Cells of the border that become open doors."""
    center: Numbers | None = None
    """Props are approached from this side; by default the middle."""
    props: Iterable[Prop] = ()
    """What stands in it."""
    work: Iterable[Numbers] = ()
    """Where `active` NPCs work."""
    coffee: Iterable[Numbers] = ()
    """Where `idle` NPCs get coffee."""
    sleep: Iterable[Numbers] = ()
    """Where `sleeping` NPCs sleep."""


@dataclass(kw_only=True, slots=True)
class AddDoor(Command):
    """Put a door on a floor cell."""
    _kind: ClassVar[int] = 1016
    id: str
    """Its name."""
    at: Numbers
    """Its cell."""
    state: DoorState = "closed"
    """Closed and locked doors are solid."""
    key: str = ""
    """The key that unlocks it; with none, no NPC can."""
    allow: Iterable[str] = ()
    """The roles that may pass; by default all."""
    close_after: bool = False
    """NPCs shut it behind them."""


@dataclass(kw_only=True, slots=True)
class AddLink(Command):
    """Join two cells by a ledge, a ladder or a teleporter."""
    _kind: ClassVar[int] = 1029
    id: str
    """Its name."""
    from_: Numbers
    """One end."""
    to: Numbers
    """The other end, on any level."""
    time: Duration = 0
    """How long a crossing takes; at least one tick."""
    one_way: bool = False
    """It leads only from `from` to `to`."""
    open: bool = True
    """Whether it may be used."""
    allow: Iterable[str] = ()
    """The roles that may use it; by default all."""


@dataclass(kw_only=True, slots=True)
class Route(Record):
    _kind: ClassVar[int] = 7006
    id: str
    """Its name."""
    points: Iterable[Numbers]
    """At least two, each in a straight walk of the last."""


@dataclass(kw_only=True, slots=True)
class GoTo(Order):
    """Walk to a point."""
    _kind: ClassVar[int] = 1000
    npc: Squad | None = None
    """Ids, names or tags."""
    to: Numbers
    """The goal."""
    within: float | None = None
    """Overrides `arrive_within`. In cells."""
    then: Then = "stay"
    """What to do on arrival."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""
    formation: Formation | None = None
    """The group's shape, centred on `to`. Overrides `orders.formation`."""
    spacing: float | None = None
    """Between the shape's slots; by default it suits the bodies. In cells."""
    facing: float | None = None
    """Where the shape looks; by default the way that it came. In degrees."""
    together: bool = False
    """The group keeps to the pace of its slowest."""


@dataclass(kw_only=True, slots=True)
class Patrol(Order):
    """Walk a list of points."""
    _kind: ClassVar[int] = 1001
    npc: Squad | None = None
    """Ids, names or tags."""
    points: Iterable[Numbers]
    """At least one point."""
    mode: PatrolMode = "loop"
    """What follows the last point."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class Chase(Order):
    """Follow an NPC, aiming where it will be."""
    _kind: ClassVar[int] = 1002
    npc: Squad | None = None
    """Ids, names or tags."""
    target: NpcRef
    """Whom to follow."""
    within: float | None = None
    """Overrides `orders.chase_within`. In cells."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class Flee(Order):
    """Get a walking distance away from an NPC."""
    _kind: ClassVar[int] = 1003
    npc: Squad | None = None
    """Ids, names or tags."""
    target: NpcRef
    """Whom to flee."""
    distance: float | None = None
    """Overrides `orders.flee_distance`. In cells."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class Wander(Order):
    """Walk to one seeded spot after another."""
    _kind: ClassVar[int] = 1004
    npc: Squad | None = None
    """Ids, names or tags."""
    area: Numbers | None = None
    """Where the spots lie; by default anywhere."""
    pause: Duration = 0
    """Rest at each spot."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class Hold(Order):
    """Stand, and be moved by nobody."""
    _kind: ClassVar[int] = 1026
    npc: Squad | None = None
    """Ids, names or tags."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class Drive(Order):
    """Move at a velocity, with no path, sliding along walls."""
    _kind: ClassVar[int] = 1027
    npc: Squad | None = None
    """Ids, names or tags."""
    velocity: Numbers
    """East and south, on level floor. In cells a second."""
    priority: int = 0
    """The highest layer drives; an equal one is replaced."""
    urgency: Urgency = "none"
    """Lets the NPC sprint."""
    mover: Mover | None = None
    """Overrides the NPC's mover for this order."""
    label: str = ""
    """Echoed in the order's events."""
    queue: bool = False
    """Wait for the orders of equal priority, and do not replace them."""


@dataclass(kw_only=True, slots=True)
class SpawnNpc(Command):
    """Add an NPC, or a group."""
    _kind: ClassVar[int] = 1010
    id: int
    """A positive integer."""
    name: str = ""
    """Serves wherever the id does; not for a group."""
    at: Numbers | None = None
    """Where it stands, unless it is placed by the seed."""
    count: int | None = None
    """Place this many by the seed, with ids counting up."""
    area: Numbers | None = None
    """Where to place them; by default the whole map."""
    role: str = "warrior"
    """Sets its speed, body, ground and doors."""
    mobility: Mobility = "healthy"
    """Slows it."""
    speed: float | None = None
    """Replaces `base_speed` x role. In cells a second."""
    radius: float | None = None
    """Body radius. In cells."""
    facing: float = 0
    """Where it looks at first: east is 0, north 90. In degrees."""
    angle_offset: float = 0
    """Added to its facing, to suit a model's forward axis. In degrees."""
    mover: Mover | None = None
    """Overrides the `mover` setting."""
    home: Numbers | None = None
    """Last resort of a teleport; by default where it spawned."""
    keys: Iterable[str] = ()
    """Keys to locked doors."""
    tags: Iterable[str] = ()
    """Squads that it belongs to."""
    player: bool = False
    """Talkers queue for it, and it must not see a teleport."""
    talks: bool = False
    """It converses with players and pairs up with other talkers."""
    order: Order | None = None
    """Its first order, without `npc`."""
    status: NpcStatus = "none"
    """The routine that it lives by when it has no order."""


@dataclass(kw_only=True, slots=True)
class SpawnBug(Command):
    """Add a bug, or a swarm."""
    _kind: ClassVar[int] = 1011
    id: int
    """A positive integer."""
    at: Numbers | None = None
    """Its cell, unless it is placed by the seed."""
    count: int | None = None
    """Place this many by the seed, with ids counting up."""
    area: Numbers | None = None
    """Where to place them; by default the whole map."""
    step: Duration | None = None
    """Replaces the setting `bugs.step`."""
    goals: Iterable[Numbers] = ()
    """Cells that it visits in turn."""
    goal: Numbers | None = None
    """Where it ends, and stays. No other bug may have the same."""
    exits: Iterable[Numbers] = ()
    """Where it leaves, in place of the world's exits."""
    colour: str = ""
    """As `"#rrggbb"`, or a name such as `red`. It is only shown."""


@dataclass(kw_only=True, slots=True)
class WorldSetup(Record):
    """What a world is built from, as in a scenario file."""
    _kind: ClassVar[int] = 7000
    seed: int = 0
    """Decides every random draw."""
    tick_rate: int = 60
    """How finely time is cut. In ticks a second."""
    preset: Preset = "realistic"
    """The defaults that `settings` changes."""
    settings: Iterable[str] = ()
    """Changes, such as `path.cost=time`."""
    roles: Iterable[Role] = ()
    """Roles of your own, or changes to built-in ones, by name."""
    grid: GridSetup
    """The map."""
    rooms: Iterable[Room] = ()
    """Named indoor rectangles with props in them."""
    doors: Iterable[AddDoor] = ()
    """The doors at the start."""
    links: Iterable[AddLink] = ()
    """The ledges, ladders and teleporters at the start."""
    routes: Iterable[Route] = ()
    """Stored ways that a partial path may join."""
    exits: Iterable[Numbers] = ()
    """Where bugs leave: floor cells, or cells of the row south of the map."""
    npcs: Iterable[SpawnNpc] = ()
    """The NPCs at the start."""
    bugs: Iterable[SpawnBug] = ()
    """The bugs at the start."""


@dataclass(kw_only=True, slots=True)
class Overrides(Record):
    """Changes to a scenario, as `--seed` and `--set` make them."""
    _kind: ClassVar[int] = 7002
    seed: int | None = None
    """Replaces the scenario's."""
    settings: Iterable[str] = ()
    """Changes, such as `path.cost=time`."""


@dataclass(kw_only=True, slots=True)
class Map(Record):
    _kind: ClassVar[int] = 7009
    width: int
    height: int
    levels: int
    cells: str
    """One character a cell: row after row, level after level."""
    indoor: list[Area]
    """Where nobody sprints."""
    legend: list[Terrain]
    """Terrain of your own, by its character."""


@dataclass(kw_only=True, slots=True)
class BlueprintCell(Record):
    _kind: ClassVar[int] = 7010
    x: int
    z: int


@dataclass(kw_only=True, slots=True)
class PropMatch(Record):
    _kind: ClassVar[int] = 7011
    name: str
    zone: Zone


@dataclass(kw_only=True, slots=True)
class LinkLeg(Record):
    _kind: ClassVar[int] = 7012
    leg: int
    """It leads from the point with this index to the next."""
    link: str | None
    """Its id. Stairs have none."""


@dataclass(kw_only=True, slots=True)
class NpcDescription(Record):
    """What is known of one NPC."""
    _kind: ClassVar[int] = 7013
    id: int
    name: str
    role: str
    tags: list[str]
    keys: list[str]
    player: bool
    pos: Point
    radius: float
    """In cells."""
    facing: float
    """In degrees: east is 0, north 90."""
    activity: Activity
    path_status: PathStatus
    goal: Point | None
    """Where its order is taking it."""
    path: list[Point]
    """The corners that it still has ahead of it."""
    room: str
    """The id of the room that it is in; empty outside."""


@dataclass(kw_only=True, slots=True)
class Outcome(Record):
    """How one of a scenario's expectations came out."""
    _kind: ClassVar[int] = 7014
    expect: str
    """As YAML."""
    standing: Standing
    tick: int | None
    """When it failed."""
    detail: str
    """What happened instead."""


@dataclass(kw_only=True, slots=True)
class RunMetrics(Record):
    """How well the NPCs moved. One that had nothing to measure is absent."""
    _kind: ClassVar[int] = 7015
    orders_open: float | None
    """Orders that should end and have not, one for each NPC."""
    orders_gave_up: float | None
    """Orders that ended in `gave_up`, one for each NPC."""
    unfinished: float | None
    """The orders that are open or gave up, over those and the ones that arrived."""
    delay_p50: float | None
    """A walk's time over the time that it would take alone: the median."""
    delay_p95: float | None
    """The delay that 95% of the walks stay within."""
    detour: float | None
    """The distance walked over the distance that it would be alone."""
    overlap: float | None
    """How deep a walker is in another body, of their summed radii, on average."""
    turn_backs: float | None
    """How often a walker reverses its direction."""
    time_stuck: float | None
    """Time in recovery, or at under a tenth of the walker's speed."""
    throughput: float | None
    """Walks that arrived, over the time in which any was under way."""


@dataclass(kw_only=True, slots=True)
class Report(Record):
    """The result of running a scenario to its end."""
    _kind: ClassVar[int] = 7016
    ok: bool
    """No expectation failed, and a flight recording played as the game saw it."""
    digest: str
    """That of the last tick, as 16 hex digits."""
    expectations: list[Outcome]
    metrics: RunMetrics


@dataclass(kw_only=True, slots=True)
class Stop(Command):
    """End orders and brake."""
    _kind: ClassVar[int] = 1005
    npc: Squad
    """Ids, names or tags."""
    priority: int | None = None
    """End only this layer."""


@dataclass(kw_only=True, slots=True)
class Replan(Command):
    """Search again at once."""
    _kind: ClassVar[int] = 1006
    npc: Squad
    """Ids, names or tags."""


@dataclass(kw_only=True, slots=True)
class EndConversation(Command):
    """End a talker's conversation, or a player's current one."""
    _kind: ClassVar[int] = 1007
    npc: Squad
    """Ids, names or tags."""


@dataclass(kw_only=True, slots=True)
class LookAt(Command):
    """Fix the facing; with no field, look ahead again."""
    _kind: ClassVar[int] = 1008
    npc: Squad
    """Ids, names or tags."""
    point: Numbers | None = None
    """A point to face."""
    target: NpcRef | None = None
    """An NPC to keep facing."""
    angle: float | None = None
    """A direction to face. In degrees."""


@dataclass(kw_only=True, slots=True)
class Set(Command):
    """Change an NPC."""
    _kind: ClassVar[int] = 1009
    npc: Squad
    """Ids, names or tags."""
    role: str | None = None
    """Sets all that a role does but the radius."""
    mobility: Mobility | None = None
    """Slows it."""
    speed: float | None = None
    """Replaces `base_speed` x role; under zero is zero. In cells a second."""
    pose: float | None = None
    """0 crouches, 1 stands."""
    mover: Mover | None = None
    """How it follows its path."""
    active: bool | None = None
    """An inactive NPC is skipped and is not solid."""
    keys: Iterable[str] | None = None
    """Replaces its keys."""
    status: NpcStatus | None = None
    """Its routine. A change cancels a `navigate`."""


@dataclass(kw_only=True, slots=True)
class Remove(Command):
    """Take NPCs or a bug out of the world."""
    _kind: ClassVar[int] = 1012
    npc: Squad = ()
    """Ids, names or tags."""
    bug: int | None = None
    """A bug's id."""


@dataclass(kw_only=True, slots=True)
class Teleport(Command):
    """Put an NPC somewhere else; its orders go on."""
    _kind: ClassVar[int] = 1013
    npc: Squad
    """Ids, names or tags."""
    to: Numbers
    """Where its body fits."""


@dataclass(kw_only=True, slots=True)
class SetCell(Command):
    """Change a cell, or an area."""
    _kind: ClassVar[int] = 1014
    at: Numbers | None = None
    """One cell."""
    area: Numbers | None = None
    """A rectangle, in place of `at`."""
    cell: str
    """A map character."""
    displace: bool = False
    """Move aside the NPCs that it would bury."""


@dataclass(kw_only=True, slots=True)
class SetExits(Command):
    """Replace the bugs' exits."""
    _kind: ClassVar[int] = 1015
    exits: Iterable[Numbers]
    """Floor cells, or cells of the row south of the map."""


@dataclass(kw_only=True, slots=True)
class SetDoor(Command):
    """Open, close or lock a door. It waits to shut while a body is in it."""
    _kind: ClassVar[int] = 1017
    door: str
    """Its id."""
    state: DoorState
    """The new state."""


@dataclass(kw_only=True, slots=True)
class RemoveDoor(Command):
    """Take a door away."""
    _kind: ClassVar[int] = 1018
    door: str
    """Its id."""


@dataclass(kw_only=True, slots=True)
class SetBugPath(Command):
    """Give a bug a path."""
    _kind: ClassVar[int] = 1019
    bug: int
    """A bug's id."""
    path: Iterable[Numbers]
    """Connected cells, the first beside the bug."""


@dataclass(kw_only=True, slots=True)
class StepBug(Command):
    """Step a bug along its path."""
    _kind: ClassVar[int] = 1020
    bug: int
    """A bug's id."""
    direction: Direction
    """Toward its next cell."""


@dataclass(kw_only=True, slots=True)
class Navigate(Command):
    """Go to a prop or a place that is named in plain words."""
    _kind: ClassVar[int] = 1021
    npc: Squad
    """Ids, names or tags."""
    target: str
    """Such as "the desk on the west wall"."""
    room: str | None = None
    """Where to look, unless the target names a room; by default the NPC's."""
    target_type: TargetType = "any"
    """What the target may be. A position is the room's "x, y"."""


@dataclass(kw_only=True, slots=True)
class StopNavigation(Command):
    """Cancel a `navigate`, if there is one."""
    _kind: ClassVar[int] = 1022
    npc: Squad
    """Ids, names or tags."""


@dataclass(kw_only=True, slots=True)
class Say(Command):
    """Speak. With `rooms.follow_mentions`, go to a prop that is named."""
    _kind: ClassVar[int] = 1023
    npc: Squad
    """Ids, names or tags."""
    text: str
    """What it says."""


@dataclass(kw_only=True, slots=True)
class AddProp(Command):
    """Put a prop in a room."""
    _kind: ClassVar[int] = 1024
    room: str
    """Its id."""
    prop: str
    """What it is called. Several may share a name."""
    at: Numbers
    """Its north-west cell, counted from the room's."""
    span: Numbers = (1, 1)
    """Width and depth, cut off at the room's edge. In cells."""
    solid: bool = True
    """It blocks like a wall."""


@dataclass(kw_only=True, slots=True)
class RemoveProp(Command):
    """Take a prop away."""
    _kind: ClassVar[int] = 1025
    room: str
    """Its id."""
    prop: str
    """Its id; of several, with an index, as in `desk-2`."""


@dataclass(kw_only=True, slots=True)
class Push(Command):
    """Knock an NPC back; its orders go on afterward."""
    _kind: ClassVar[int] = 1028
    npc: Squad
    """Ids, names or tags."""
    velocity: Numbers
    """East and south. In cells a second."""
    time: Duration
    """How long it lasts."""


@dataclass(kw_only=True, slots=True)
class SetLink(Command):
    """Open or close a link. Whoever is on it gets across."""
    _kind: ClassVar[int] = 1030
    link: str
    """Its id."""
    open: bool
    """Whether it may be used."""


@dataclass(kw_only=True, slots=True)
class RemoveLink(Command):
    """Take a link away."""
    _kind: ClassVar[int] = 1031
    link: str
    """Its id."""


@dataclass(kw_only=True, slots=True)
class SetBugGoals(Command):
    """Replace a bug's goals and exits."""
    _kind: ClassVar[int] = 1032
    bug: int
    """A bug's id."""
    goals: Iterable[Numbers] = ()
    """Cells that it visits in turn."""
    goal: Numbers | None = None
    """Where it ends, and stays. No other bug may have the same."""
    exits: Iterable[Numbers] = ()
    """Where it leaves, in place of the world's exits."""
    queue: bool = False
    """Add to the `goals` that it has left. Its `goal` or exits stay, unless new ones are given."""


@dataclass(kw_only=True, slots=True)
class PathFound(Event):
    """A search ended, whatever its status. `label` is the order's."""
    _kind: ClassVar[int] = 2000
    npc: int
    from_: Cell
    to: Cell
    status: PathStatus
    cost: float
    waypoints: list[Cell]
    expanded: int
    label: str


@dataclass(kw_only=True, slots=True)
class Arrived(Event):
    """A `go_to`, a `flee` or a `once` patrol is done."""
    _kind: ClassVar[int] = 2001
    npc: int
    label: str


@dataclass(kw_only=True, slots=True)
class Left(Event):
    """An NPC arrived with `then: leave`, and is gone."""
    _kind: ClassVar[int] = 2002
    npc: int
    label: str


@dataclass(kw_only=True, slots=True)
class GaveUp(Event):
    """An order ended undone."""
    _kind: ClassVar[int] = 2003
    npc: int
    reason: GiveUpReason
    label: str


@dataclass(kw_only=True, slots=True)
class Stuck(Event):
    """A step of recovery. `attempt` counts the steps since progress stopped; `goal` is an offset goal."""
    _kind: ClassVar[int] = 2004
    npc: int
    action: StuckAction
    attempt: int
    at: Point
    goal: Point | None
    label: str


@dataclass(kw_only=True, slots=True)
class Teleported(Event):
    """Recovery or a command put an NPC somewhere else."""
    _kind: ClassVar[int] = 2005
    npc: int
    from_: Point
    to: Point


@dataclass(kw_only=True, slots=True)
class Yielded(Event):
    """`npc` began to make way for `other` in a passage."""
    _kind: ClassVar[int] = 2006
    npc: int
    other: int


@dataclass(kw_only=True, slots=True)
class DoorUnlocked(Event):
    """A door was unlocked. There is no `npc` if a command did it."""
    _kind: ClassVar[int] = 2007
    door: str
    npc: int | None


@dataclass(kw_only=True, slots=True)
class DoorOpened(Event):
    """A door opened. There is no `npc` if a command did it."""
    _kind: ClassVar[int] = 2008
    door: str
    npc: int | None


@dataclass(kw_only=True, slots=True)
class DoorClosed(Event):
    """A door shut. There is no `npc` if a command did it."""
    _kind: ClassVar[int] = 2009
    door: str
    npc: int | None


@dataclass(kw_only=True, slots=True)
class ConversationQueued(Event):
    """The talker `npc` joined the queue of the player `other`."""
    _kind: ClassVar[int] = 2010
    npc: int
    other: int


@dataclass(kw_only=True, slots=True)
class ConversationStarted(Event):
    """The talker `npc` began to speak with the player `other`."""
    _kind: ClassVar[int] = 2011
    npc: int
    other: int


@dataclass(kw_only=True, slots=True)
class ConversationEnded(Event):
    """The talker `npc` is done with the player `other`."""
    _kind: ClassVar[int] = 2012
    npc: int
    other: int


@dataclass(kw_only=True, slots=True)
class AmbientPair(Event):
    """Two idle talkers paired up; `npc` has the lower id."""
    _kind: ClassVar[int] = 2013
    npc: int
    other: int


@dataclass(kw_only=True, slots=True)
class BugPathNeeded(Event):
    """A bug has spawned, has no path, or was refused a step."""
    _kind: ClassVar[int] = 2014
    bug: int


@dataclass(kw_only=True, slots=True)
class BugAdvanced(Event):
    """A bug stepped to its next cell."""
    _kind: ClassVar[int] = 2015
    bug: int
    from_: Cell
    to: Cell


@dataclass(kw_only=True, slots=True)
class BugExited(Event):
    """A bug reached an exit, and is gone."""
    _kind: ClassVar[int] = 2016
    bug: int
    at: Cell


@dataclass(kw_only=True, slots=True)
class CommandRejected(Event):
    """The world refused a command. `command` is its `do`; `message` may be reworded in any release."""
    _kind: ClassVar[int] = 2017
    command: str
    reason: Rejection
    message: str


@dataclass(kw_only=True, slots=True)
class BotNavigate(Event):
    """A target was found. For a place, `prop_id` is `door`, `center`, `corner`, `position` or a zone."""
    _kind: ClassVar[int] = 2019
    npc: int
    session_key: str
    room_id: str
    target_grid: BlueprintCell
    prop_id: str
    prop_grid: tuple[int, int]
    prop_name: str
    zone: Zone
    already_there: bool
    matches: list[PropMatch] | None


@dataclass(kw_only=True, slots=True)
class BotNavigateArrived(Event):
    """An NPC reached its target. `interaction` is `none` if it was already there."""
    _kind: ClassVar[int] = 2020
    npc: int
    session_key: str
    room_id: str
    prop_id: str
    prop_name: str
    interaction: Interaction


@dataclass(kw_only=True, slots=True)
class BotNavigateCancel(Event):
    """A visit was called off."""
    _kind: ClassVar[int] = 2021
    npc: int
    session_key: str
    room_id: str
    reason: CancelReason


@dataclass(kw_only=True, slots=True)
class BotNavigateFailed(Event):
    """A target was not found, was ambiguous, or cannot be reached."""
    _kind: ClassVar[int] = 2022
    npc: int
    session_key: str
    room_id: str
    error: NavigateError
    message: str
    available_props: list[str]
    matches: list[PropMatch]


@dataclass(kw_only=True, slots=True)
class Said(Event):
    """An NPC spoke, by `say`."""
    _kind: ClassVar[int] = 2023
    npc: int
    text: str


@dataclass(kw_only=True, slots=True)
class LinkEntered(Event):
    """An NPC began to cross a link. It stays at this end until `link_left`."""
    _kind: ClassVar[int] = 2024
    npc: int
    link: str


@dataclass(kw_only=True, slots=True)
class LinkLeft(Event):
    """An NPC came off a link. `to` is `from` if it did not get across."""
    _kind: ClassVar[int] = 2025
    npc: int
    link: str
    from_: Point
    to: Point


@dataclass(kw_only=True, slots=True)
class Displaced(Event):
    """An NPC was put aside, as it could no longer stand where it was."""
    _kind: ClassVar[int] = 2026
    npc: int
    from_: Point
    to: Point


@dataclass(kw_only=True, slots=True)
class FellShort(Event):
    """With `path.go_near`: the `arrived` that follows is only near a goal that the NPC could not reach."""
    _kind: ClassVar[int] = 2027
    npc: int
    label: str


@dataclass(kw_only=True, slots=True)
class BugArrived(Event):
    """A bug reached the next of its `goals`, or first reached its `goal`."""
    _kind: ClassVar[int] = 2028
    bug: int
    at: Cell
    goals_left: int
    """Those that it has yet to reach, counting its `goal`."""


@dataclass(kw_only=True, slots=True)
class BugStuck(Event):
    """The cooperative planner cannot get a bug to its goal or exit. It keeps trying."""
    _kind: ClassVar[int] = 2029
    bug: int
    reason: BugStuckReason
    """Whether walls and doors are in the way, or other bugs."""
    goal: Cell | None
    """Absent if it heads for an exit."""


@dataclass(kw_only=True, slots=True)
class RaycastAnswer(Record):
    _kind: ClassVar[int] = 5000
    hit: bool
    """Whether something is in the way."""
    at: Point
    """Where the centre stops: at the first touch, or at `to`."""
    cell: Cell | None
    """The cell that was hit."""
    normal: tuple[float, float] | None
    """Of length 1, away from that cell; zero if the ray starts inside it."""


@dataclass(kw_only=True, slots=True)
class WalkAnswer(Record):
    _kind: ClassVar[int] = 5001
    status: PathStatus
    """`partial` if the node budget ran out; `invalid` if there is no way."""
    cost: float
    """That of the search, as in `path_found`."""
    points: list[Point]
    """The line, from its start."""
    links: list[LinkLeg]
    """The legs that are links or stairs, and the ids of the links."""


@dataclass(kw_only=True, slots=True)
class ReachableAnswer(Record):
    _kind: ClassVar[int] = 5002
    cells: list[Cell]
    """The cheapest first; then by level, row and column."""
    costs: list[float]
    """The cost of each."""


@dataclass(kw_only=True, slots=True)
class NearestAnswer(Record):
    _kind: ClassVar[int] = 5003
    cell: Cell | None
    """Absent if the body fits nowhere near `from`."""
    at: Point | None
    """Where its centre is when it stands there."""


@dataclass(kw_only=True, slots=True)
class BuildAnswer(Record):
    _kind: ClassVar[int] = 5004
    ok: bool
    """Whether the walls may go there."""
    reason: BuildFault | None
    """Why not."""
    cell: Cell | None
    """That of the door, the bug or the start that the reason is about."""
    bug: int | None
    """The bug that it is about: of several, the one with the lowest id."""
    npcs: list[int]
    """Those in the way, for whom `set_cell` needs `displace`."""


@dataclass(kw_only=True, slots=True)
class AgentsAnswer(Record):
    _kind: ClassVar[int] = 5005
    npcs: list[int]
    """In id order."""
    bugs: list[int]
    """In id order."""


@dataclass(kw_only=True, slots=True)
class NpcsAnswer(Record):
    _kind: ClassVar[int] = 6000
    npcs: list[NpcDescription]
    """In id order."""


@dataclass(kw_only=True, slots=True)
class LevelAnswer(Record):
    _kind: ClassVar[int] = 6001
    grid: Map
    """A solid prop is wall."""
    doors: list[AddDoor]
    """Each in its present state."""
    links: list[AddLink]
    """Each in its present state."""
    exits: list[Cell]
    rooms: list[Room]


@dataclass(kw_only=True, slots=True)
class RaycastQuery(Query[RaycastAnswer]):
    """Sweep a disc along a straight line, up to the first obstacle."""
    _kind: ClassVar[int] = 3000
    from_: Numbers
    """On the map."""
    to: Numbers
    """On the same level."""
    kind: RayKind = "walk"
    """All that stops a body stops a `walk`; only walls and shut doors a `shot`."""
    role: str = "warrior"
    """Decides the ground and the doors."""
    radius: float | None = None
    """By default the role's for a `walk`, and 0 for a `shot`. In cells."""


@dataclass(kw_only=True, slots=True)
class WalkQuery(Query[WalkAnswer]):
    """The line that an NPC would walk, if nobody were in its way."""
    _kind: ClassVar[int] = 3001
    from_: Numbers
    """On the map."""
    to: Numbers
    """On the map."""
    smooth: bool = True
    """Smooth it as the `mover` setting does. If not, it is the search's."""
    role: str = "warrior"
    """Decides the ground, the doors and the speed."""
    radius: float | None = None
    """By default the role's. In cells."""
    keys: Iterable[str] = ()
    """For locked doors."""


@dataclass(kw_only=True, slots=True)
class ReachableQuery(Query[ReachableAnswer]):
    """The cells that an NPC can get to, for at most a cost."""
    _kind: ClassVar[int] = 3002
    from_: Numbers
    """On the map."""
    cost: float
    """As a path's: by time, if the role or the settings plan by time. In cells of floor."""
    role: str = "warrior"
    """Decides the ground, the doors and the speed."""
    radius: float | None = None
    """By default the role's. In cells."""
    keys: Iterable[str] = ()
    """For locked doors."""


@dataclass(kw_only=True, slots=True)
class NearestQuery(Query[NearestAnswer]):
    """Of the cells that an NPC can get to, the nearest to a point."""
    _kind: ClassVar[int] = 3003
    from_: Numbers
    """On the map."""
    to: Numbers
    """It may be off the map."""
    role: str = "warrior"
    """Decides the ground, the doors and the speed."""
    radius: float | None = None
    """By default the role's. In cells."""
    keys: Iterable[str] = ()
    """For locked doors."""


@dataclass(kw_only=True, slots=True)
class BuildQuery(Query[BuildAnswer]):
    """Whether walls on an area would leave a way to the exits."""
    _kind: ClassVar[int] = 3004
    area: Numbers
    """Where the walls would go."""
    from_: Iterable[Numbers] = ()
    """The starts, such as spawn points, which need a way as the bugs do."""
    role: str | None = None
    """The starts are those of NPCs of this role, and not of bugs."""
    radius: float | None = None
    """With `role`; by default the role's. In cells."""
    keys: Iterable[str] = ()
    """With `role`, for locked doors."""
    exits: Iterable[Numbers] = ()
    """Those that the starts need a way to; by default the world's."""


@dataclass(kw_only=True, slots=True)
class CircleQuery(Query[AgentsAnswer]):
    """The bugs and the active NPCs within a circle."""
    _kind: ClassVar[int] = 3005
    at: Numbers
    """Its centre."""
    radius: float
    """The rim counts. In cells."""
    tag: str | None = None
    """Only the NPCs with this tag."""
    role: str | None = None
    """Only the NPCs of this role."""
    layer: str | None = None
    """Only those in this layer. Bugs are in `ground`."""
    touching: bool = False
    """Any part of the body counts, and not only its centre."""


@dataclass(kw_only=True, slots=True)
class BoxQuery(Query[AgentsAnswer]):
    """The bugs and the active NPCs within a box."""
    _kind: ClassVar[int] = 3006
    from_: Numbers
    """Any corner. The edges count."""
    to: Numbers
    """The opposite corner, on the same level."""
    tag: str | None = None
    """Only the NPCs with this tag."""
    role: str | None = None
    """Only the NPCs of this role."""
    layer: str | None = None
    """Only those in this layer. Bugs are in `ground`."""
    touching: bool = False
    """Any part of the body counts, and not only its centre."""


@dataclass(kw_only=True, slots=True)
class NpcsQuery(Query[NpcsAnswer]):
    """The NPCs that these ids, names and tags stand for."""
    _kind: ClassVar[int] = 4000
    npc: Squad
    """Ids, names or tags."""


@dataclass(kw_only=True, slots=True)
class LevelQuery(Query[LevelAnswer]):
    """The cells, doors, links, exits and rooms as they are now."""
    _kind: ClassVar[int] = 4001
