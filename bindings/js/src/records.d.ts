// Written by bindings/generate from the engine's field lists. Do not edit.

/** `[x, y]` or `[x, y, level]` for a place, and `[x0, y0, x1, y1]` with or without a level for an area. */
export type Numbers = ArrayLike<number>;
export type Cell = [x: number, y: number, level: number];
export type Point = [x: number, y: number, level: number];
export type Area = [x0: number, y0: number, x1: number, y1: number, level: number];
/** Ticks, or clock time, which rounds up to whole ticks. */
export type Duration = number | { seconds: number };
/** An id, or a name or tag. */
export type NpcRef = number | string;
export type Squad = NpcRef | ArrayLike<NpcRef>;

export type Activity =
  "idle" | "walking" | "patrolling" | "chasing" | "fleeing" | "wandering" | "yielding" | "queueing" | "conversing" |
  "inactive" | "navigating_to_prop" | "arrived_at_prop" | "idle_wandering" | "getting_coffee" | "working" |
  "sleeping_walking" | "sleeping" | "offline" | "holding" | "driving" | "pushed" | "crossing";

export type BugStuckReason =
  "no_route" | "deadlock";

export type BuildFault =
  "outside_map" | "door" | "prop" | "buries_bug" | "buries_start" | "no_way" | "cuts_off_start" | "cuts_off_bug";

export type CancelReason =
  "user_cancel" | "status_change" | "new_navigation" | "prop_removed";

export type Direction =
  "north" | "east" | "south" | "west";

export type DoorState =
  "open" | "closed" | "locked";

export type Formation =
  "none" | "cluster" | "box" | "line" | "column" | "wedge";

export type GiveUpReason =
  "unreachable" | "stuck" | "target_lost";

export type Interaction =
  "none" | "work" | "inspect" | "point" | "coffee" | "read" | "look";

export type Mobility =
  "healthy" | "injured" | "heavy_load" | "elderly";

export type Mover =
  "smooth" | "direct";

export type NavigateError =
  "prop_not_found" | "ambiguous_prop" | "unreachable";

export type NpcStatus =
  "none" | "idle" | "active" | "sleeping" | "offline";

export type PathStatus =
  "none" | "computing" | "complete" | "partial" | "invalid";

export type PatrolMode =
  "loop" | "back_and_forth" | "once";

export type Preset =
  "realistic" | "arcade" | "rts";

export type RayKind =
  "walk" | "shot";

export type Rejection =
  "bad_value" | "not_found" | "duplicate" | "outside_map" | "blocked" | "no_room" | "would_bury" | "not_applicable" |
  "too_early" | "off_path" | "cell_taken";

export type Standing =
  "held" | "failed" | "open";

export type StuckAction =
  "vault" | "jump" | "soft_fail" | "replan" | "teleport" | "offset_goal" | "give_up";

export type TargetType =
  "any" | "prop" | "zone" | "position";

export type Then =
  "stay" | "leave";

export type Urgency =
  "none" | "low" | "medium" | "high";

export type Zone =
  "nw" | "n" | "ne" | "w" | "center" | "e" | "sw" | "s" | "se";

export type Command =
  GoTo | Patrol | Chase | Flee | Wander | Stop | Replan | EndConversation | LookAt | SetNpc | SpawnNpc | SpawnBug |
  Remove | Teleport | SetCell | SetExits | AddDoor | SetDoor | RemoveDoor | SetBugPath | StepBug | Navigate |
  StopNavigation | Say | AddProp | RemoveProp | Hold | Drive | Push | AddLink | SetLink | RemoveLink | SetBugGoals;

export type Order =
  Omit<GoTo, "npc"> | Omit<Patrol, "npc"> | Omit<Chase, "npc"> | Omit<Flee, "npc"> | Omit<Wander, "npc"> |
  Omit<Hold, "npc"> | Omit<Drive, "npc">;

export type WorldEvent =
  PathFound | Arrived | Left | GaveUp | Stuck | Teleported | Yielded | DoorUnlocked | DoorOpened | DoorClosed |
  ConversationQueued | ConversationStarted | ConversationEnded | AmbientPair | BugPathNeeded | BugAdvanced | BugExited |
  CommandRejected | BotNavigate | BotNavigateArrived | BotNavigateCancel | BotNavigateFailed | Said | LinkEntered |
  LinkLeft | Displaced | FellShort | BugArrived | BugStuck;

export type Query =
  RaycastQuery | WalkQuery | ReachableQuery | NearestQuery | BuildQuery | CircleQuery | BoxQuery | NpcsQuery |
  LevelQuery;

export interface Answers {
  raycast: RaycastAnswer;
  path: WalkAnswer;
  reachable: ReachableAnswer;
  nearest: NearestAnswer;
  can_build: BuildAnswer;
  in_circle: AgentsAnswer;
  in_box: AgentsAnswer;
  describe_npcs: NpcsAnswer;
  describe_level: LevelAnswer;
}

export interface TerrainFactor {
  symbol: string;
  speedFactor?: number;
}

export interface Role {
  name: string;
  /** Its speed, over `base_speed`. */
  speedFactor?: number;
  /** Body radius. In cells. */
  radius?: number;
  /** Its own speed factor on a map character; 0 is impassable. */
  terrain?: readonly TerrainFactor[];
  /** Every cell that `terrain` does not list is floor to it. */
  flies?: boolean;
  /** Who moves whom; by default 1, or see `crowd.mass_by_size`. */
  mass?: number;
  /** It collides only within its layer: `ground`, `air` if it flies, `none` or your own. */
  layer?: string;
}

export interface Terrain {
  /** A printable ASCII character that is not built in. */
  symbol: string;
  /** Speed on it, over that on floor. At 0 only a role that lists it can use it. */
  speedFactor?: number;
}

/** A map to build: its `rows`, or open floor of a `width` and `height`. */
export interface GridSetup {
  /** One character a cell: row after row, level after level. */
  rows?: readonly string[];
  /** Of open floor, in place of `rows`. */
  width?: number;
  /** Of open floor, in place of `rows`. */
  height?: number;
  /** How many levels the rows make up. */
  levels?: number;
  /** Where nobody sprints. */
  indoor?: readonly Numbers[];
  /** Terrain of your own. */
  legend?: readonly Terrain[];
}

export interface Prop {
  /** What it is called. Several may share a name. */
  id: string;
  /** Its north-west cell, counted from the room's. */
  at: Numbers;
  /** Width and depth, cut off at the room's edge. In cells. */
  span?: Numbers;
  /** It blocks like a wall. */
  solid?: boolean;
}

export interface Room {
  /** Its name in commands, events and URLs. */
  id: string;
  /** Its name for people; by default made from the id. */
  name?: string;
  /** Where it lies on the map. */
  area: Numbers;
  /** Make its border wall, and the rest floor. */
  walled?: boolean;
  /** Cells of the border that become open doors. */
  doors?: readonly Numbers[];
  /** Props are approached from this side; by default the middle. */
  center?: Numbers;
  /** What stands in it. */
  props?: readonly Prop[];
  /** Where `active` NPCs work. */
  work?: readonly Numbers[];
  /** Where `idle` NPCs get coffee. */
  coffee?: readonly Numbers[];
  /** Where `sleeping` NPCs sleep. */
  sleep?: readonly Numbers[];
}

/** Put a door on a floor cell. */
export interface AddDoor {
  do: "add_door";
  /** Its name. */
  id: string;
  /** Its cell. */
  at: Numbers;
  /** Closed and locked doors are solid. */
  state?: DoorState;
  /** The key that unlocks it; with none, no NPC can. */
  key?: string;
  /** The roles that may pass; by default all. */
  allow?: readonly string[];
  /** NPCs shut it behind them. */
  closeAfter?: boolean;
}

/** Join two cells by a ledge, a ladder or a teleporter. */
export interface AddLink {
  do: "add_link";
  /** Its name. */
  id: string;
  /** One end. */
  from: Numbers;
  /** The other end, on any level. */
  to: Numbers;
  /** How long a crossing takes; at least one tick. */
  time?: Duration;
  /** It leads only from `from` to `to`. */
  oneWay?: boolean;
  /** Whether it may be used. */
  open?: boolean;
  /** The roles that may use it; by default all. */
  allow?: readonly string[];
}

export interface Route {
  /** Its name. */
  id: string;
  /** At least two, each in a straight walk of the last. */
  points: readonly Numbers[];
}

/** Walk to a point. */
export interface GoTo {
  do: "go_to";
  /** Ids, names or tags. */
  npc: Squad;
  /** The goal. */
  to: Numbers;
  /** Overrides `arrive_within`. In cells. */
  within?: number;
  /** What to do on arrival. */
  then?: Then;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
  /** The group's shape, centred on `to`. Overrides `orders.formation`. */
  formation?: Formation;
  /** Between the shape's slots; by default it suits the bodies. In cells. */
  spacing?: number;
  /** Where the shape looks; by default the way that it came. In degrees. */
  facing?: number;
  /** The group keeps to the pace of its slowest. */
  together?: boolean;
}

/** Walk a list of points. */
export interface Patrol {
  do: "patrol";
  /** Ids, names or tags. */
  npc: Squad;
  /** At least one point. */
  points: readonly Numbers[];
  /** What follows the last point. */
  mode?: PatrolMode;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Follow an NPC, aiming where it will be. */
export interface Chase {
  do: "chase";
  /** Ids, names or tags. */
  npc: Squad;
  /** Whom to follow. */
  target: NpcRef;
  /** Overrides `orders.chase_within`. In cells. */
  within?: number;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Get a walking distance away from an NPC. */
export interface Flee {
  do: "flee";
  /** Ids, names or tags. */
  npc: Squad;
  /** Whom to flee. */
  target: NpcRef;
  /** Overrides `orders.flee_distance`. In cells. */
  distance?: number;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Walk to one seeded spot after another. */
export interface Wander {
  do: "wander";
  /** Ids, names or tags. */
  npc: Squad;
  /** Where the spots lie; by default anywhere. */
  area?: Numbers;
  /** Rest at each spot. */
  pause?: Duration;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Stand, and be moved by nobody. */
export interface Hold {
  do: "hold";
  /** Ids, names or tags. */
  npc: Squad;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Move at a velocity, with no path, sliding along walls. */
export interface Drive {
  do: "drive";
  /** Ids, names or tags. */
  npc: Squad;
  /** East and south, on level floor. In cells a second. */
  velocity: Numbers;
  /** The highest layer drives; an equal one is replaced. */
  priority?: number;
  /** Lets the NPC sprint. */
  urgency?: Urgency;
  /** Overrides the NPC's mover for this order. */
  mover?: Mover;
  /** Echoed in the order's events. */
  label?: string;
  /** Wait for the orders of equal priority, and do not replace them. */
  queue?: boolean;
}

/** Add an NPC, or a group. */
export interface SpawnNpc {
  do: "spawn_npc";
  /** A positive integer. */
  id: number;
  /** Serves wherever the id does; not for a group. */
  name?: string;
  /** Where it stands, unless it is placed by the seed. */
  at?: Numbers;
  /** Place this many by the seed, with ids counting up. */
  count?: number;
  /** Where to place them; by default the whole map. */
  area?: Numbers;
  /** Sets its speed, body, ground and doors. */
  role?: string;
  /** Slows it. */
  mobility?: Mobility;
  /** Replaces `base_speed` x role. In cells a second. */
  speed?: number;
  /** Body radius. In cells. */
  radius?: number;
  /** Where it looks at first: east is 0, north 90. In degrees. */
  facing?: number;
  /** Added to its facing, to suit a model's forward axis. In degrees. */
  angleOffset?: number;
  /** Overrides the `mover` setting. */
  mover?: Mover;
  /** Last resort of a teleport; by default where it spawned. */
  home?: Numbers;
  /** Keys to locked doors. */
  keys?: readonly string[];
  /** Squads that it belongs to. */
  tags?: readonly string[];
  /** Talkers queue for it, and it must not see a teleport. */
  player?: boolean;
  /** It converses with players and pairs up with other talkers. */
  talks?: boolean;
  /** Its first order, without `npc`. */
  order?: Order;
  /** The routine that it lives by when it has no order. */
  status?: NpcStatus;
}

/** Add a bug, or a swarm. */
export interface SpawnBug {
  do: "spawn_bug";
  /** A positive integer. */
  id: number;
  /** Its cell, unless it is placed by the seed. */
  at?: Numbers;
  /** Place this many by the seed, with ids counting up. */
  count?: number;
  /** Where to place them; by default the whole map. */
  area?: Numbers;
  /** Replaces the setting `bugs.step`. */
  step?: Duration;
  /** Cells that it visits in turn. */
  goals?: readonly Numbers[];
  /** Where it ends, and stays. No other bug may have the same. */
  goal?: Numbers;
  /** Where it leaves, in place of the world's exits. */
  exits?: readonly Numbers[];
  /** As `"#rrggbb"`, or a name such as `red`. It is only shown. */
  colour?: string;
}

/** What a world is built from, as in a scenario file. */
export interface WorldSetup {
  /** Decides every random draw. */
  seed?: number | bigint;
  /** How finely time is cut. In ticks a second. */
  tickRate?: number;
  /** The defaults that `settings` changes. */
  preset?: Preset;
  /** Changes, such as `path.cost=time`. */
  settings?: readonly string[];
  /** Roles of your own, or changes to built-in ones, by name. */
  roles?: readonly Role[];
  /** The map. */
  grid: GridSetup;
  /** Named indoor rectangles with props in them. */
  rooms?: readonly Room[];
  /** The doors at the start. */
  doors?: readonly Omit<AddDoor, "do">[];
  /** The ledges, ladders and teleporters at the start. */
  links?: readonly Omit<AddLink, "do">[];
  /** Stored ways that a partial path may join. */
  routes?: readonly Route[];
  /** Where bugs leave: floor cells, or cells of the row south of the map. */
  exits?: readonly Numbers[];
  /** The NPCs at the start. */
  npcs?: readonly Omit<SpawnNpc, "do">[];
  /** The bugs at the start. */
  bugs?: readonly Omit<SpawnBug, "do">[];
}

/** Changes to a scenario, as `--seed` and `--set` make them. */
export interface Overrides {
  /** Replaces the scenario's. */
  seed?: number | bigint;
  /** Changes, such as `path.cost=time`. */
  settings?: readonly string[];
}

export interface Grid {
  width: number;
  height: number;
  levels: number;
  /** One character a cell: row after row, level after level. */
  cells: string;
  /** Where nobody sprints. */
  indoor: Area[];
  /** Terrain of your own, by its character. */
  legend: Terrain[];
}

export interface BlueprintCell {
  x: number;
  z: number;
}

export interface PropMatch {
  name: string;
  zone: Zone;
}

export interface LinkLeg {
  /** It leads from the point with this index to the next. */
  leg: number;
  /** Its id. Stairs have none. */
  link?: string;
}

/** What is known of one NPC. */
export interface NpcDescription {
  id: number;
  name: string;
  role: string;
  tags: string[];
  keys: string[];
  player: boolean;
  pos: Point;
  /** In cells. */
  radius: number;
  /** In degrees: east is 0, north 90. */
  facing: number;
  activity: Activity;
  pathStatus: PathStatus;
  /** Where its order is taking it. */
  goal?: Point;
  /** The corners that it still has ahead of it. */
  path: Point[];
  /** The id of the room that it is in; empty outside. */
  room: string;
}

/** How one of a scenario's expectations came out. */
export interface Outcome {
  /** As YAML. */
  expect: string;
  standing: Standing;
  /** When it failed. */
  tick?: number;
  /** What happened instead. */
  detail: string;
}

/** How well the NPCs moved. One that had nothing to measure is absent. */
export interface RunMetrics {
  /** Orders that should end and have not, one for each NPC. */
  ordersOpen?: number;
  /** Orders that ended in `gave_up`, one for each NPC. */
  ordersGaveUp?: number;
  /** The orders that are open or gave up, over those and the ones that arrived. */
  unfinished?: number;
  /** A walk's time over the time that it would take alone: the median. */
  delayP50?: number;
  /** The delay that 95% of the walks stay within. */
  delayP95?: number;
  /** The distance walked over the distance that it would be alone. */
  detour?: number;
  /** How deep a walker is in another body, of their summed radii, on average. */
  overlap?: number;
  /** How often a walker reverses its direction. */
  turnBacks?: number;
  /** Time in recovery, or at under a tenth of the walker's speed. */
  timeStuck?: number;
  /** Walks that arrived, over the time in which any was under way. */
  throughput?: number;
}

/** The result of running a scenario to its end. */
export interface Report {
  /** No expectation failed, and a flight recording played as the game saw it. */
  ok: boolean;
  /** That of the last tick, as 16 hex digits. */
  digest: string;
  expectations: Outcome[];
  metrics: RunMetrics;
}

/** End orders and brake. */
export interface Stop {
  do: "stop";
  /** Ids, names or tags. */
  npc: Squad;
  /** End only this layer. */
  priority?: number;
}

/** Search again at once. */
export interface Replan {
  do: "replan";
  /** Ids, names or tags. */
  npc: Squad;
}

/** End a talker's conversation, or a player's current one. */
export interface EndConversation {
  do: "end_conversation";
  /** Ids, names or tags. */
  npc: Squad;
}

/** Fix the facing; with no field, look ahead again. */
export interface LookAt {
  do: "look_at";
  /** Ids, names or tags. */
  npc: Squad;
  /** A point to face. */
  point?: Numbers;
  /** An NPC to keep facing. */
  target?: NpcRef;
  /** A direction to face. In degrees. */
  angle?: number;
}

/** Change an NPC. */
export interface SetNpc {
  do: "set";
  /** Ids, names or tags. */
  npc: Squad;
  /** Sets all that a role does but the radius. */
  role?: string;
  /** Slows it. */
  mobility?: Mobility;
  /** Replaces `base_speed` x role; under zero is zero. In cells a second. */
  speed?: number;
  /** 0 crouches, 1 stands. */
  pose?: number;
  /** How it follows its path. */
  mover?: Mover;
  /** An inactive NPC is skipped and is not solid. */
  active?: boolean;
  /** Replaces its keys. */
  keys?: readonly string[];
  /** Its routine. A change cancels a `navigate`. */
  status?: NpcStatus;
}

/** Take NPCs or a bug out of the world. */
export interface Remove {
  do: "remove";
  /** Ids, names or tags. */
  npc?: Squad;
  /** A bug's id. */
  bug?: number;
}

/** Put an NPC somewhere else; its orders go on. */
export interface Teleport {
  do: "teleport";
  /** Ids, names or tags. */
  npc: Squad;
  /** Where its body fits. */
  to: Numbers;
}

/** Change a cell, or an area. */
export interface SetCell {
  do: "set_cell";
  /** One cell. */
  at?: Numbers;
  /** A rectangle, in place of `at`. */
  area?: Numbers;
  /** A map character. */
  cell: string;
  /** Move aside the NPCs that it would bury. */
  displace?: boolean;
}

/** Replace the bugs' exits. */
export interface SetExits {
  do: "set_exits";
  /** Floor cells, or cells of the row south of the map. */
  exits: readonly Numbers[];
}

/** Open, close or lock a door. It waits to shut while a body is in it. */
export interface SetDoor {
  do: "set_door";
  /** Its id. */
  door: string;
  /** The new state. */
  state: DoorState;
}

/** Take a door away. */
export interface RemoveDoor {
  do: "remove_door";
  /** Its id. */
  door: string;
}

/** Give a bug a path. */
export interface SetBugPath {
  do: "set_bug_path";
  /** A bug's id. */
  bug: number;
  /** Connected cells, the first beside the bug. */
  path: readonly Numbers[];
}

/** Step a bug along its path. */
export interface StepBug {
  do: "step_bug";
  /** A bug's id. */
  bug: number;
  /** Toward its next cell. */
  direction: Direction;
}

/** Go to a prop or a place that is named in plain words. */
export interface Navigate {
  do: "navigate";
  /** Ids, names or tags. */
  npc: Squad;
  /** Such as "the desk on the west wall". */
  target: string;
  /** Where to look, unless the target names a room; by default the NPC's. */
  room?: string;
  /** What the target may be. A position is the room's "x, y". */
  targetType?: TargetType;
}

/** Cancel a `navigate`, if there is one. */
export interface StopNavigation {
  do: "stop_navigation";
  /** Ids, names or tags. */
  npc: Squad;
}

/** Speak. With `rooms.follow_mentions`, go to a prop that is named. */
export interface Say {
  do: "say";
  /** Ids, names or tags. */
  npc: Squad;
  /** What it says. */
  text: string;
}

/** Put a prop in a room. */
export interface AddProp {
  do: "add_prop";
  /** Its id. */
  room: string;
  /** What it is called. Several may share a name. */
  prop: string;
  /** Its north-west cell, counted from the room's. */
  at: Numbers;
  /** Width and depth, cut off at the room's edge. In cells. */
  span?: Numbers;
  /** It blocks like a wall. */
  solid?: boolean;
}

/** Take a prop away. */
export interface RemoveProp {
  do: "remove_prop";
  /** Its id. */
  room: string;
  /** Its id; of several, with an index, as in `desk-2`. */
  prop: string;
}

/** Knock an NPC back; its orders go on afterward. */
export interface Push {
  do: "push";
  /** Ids, names or tags. */
  npc: Squad;
  /** East and south. In cells a second. */
  velocity: Numbers;
  /** How long it lasts. */
  time: Duration;
}

/** Open or close a link. Whoever is on it gets across. */
export interface SetLink {
  do: "set_link";
  /** Its id. */
  link: string;
  /** Whether it may be used. */
  open: boolean;
}

/** Take a link away. */
export interface RemoveLink {
  do: "remove_link";
  /** Its id. */
  link: string;
}

/** Replace a bug's goals and exits. */
export interface SetBugGoals {
  do: "set_bug_goals";
  /** A bug's id. */
  bug: number;
  /** Cells that it visits in turn. */
  goals?: readonly Numbers[];
  /** Where it ends, and stays. No other bug may have the same. */
  goal?: Numbers;
  /** Where it leaves, in place of the world's exits. */
  exits?: readonly Numbers[];
  /** Add to the `goals` that it has left. Its `goal` or exits stay, unless new ones are given. */
  queue?: boolean;
}

/** A search ended, whatever its status. `label` is the order's. */
export interface PathFound {
  type: "path_found";
  tick: number;
  npc: number;
  from: Cell;
  to: Cell;
  status: PathStatus;
  cost: number;
  waypoints: Cell[];
  expanded: number;
  label: string;
}

/** A `go_to`, a `flee` or a `once` patrol is done. */
export interface Arrived {
  type: "arrived";
  tick: number;
  npc: number;
  label: string;
}

/** An NPC arrived with `then: leave`, and is gone. */
export interface Left {
  type: "left";
  tick: number;
  npc: number;
  label: string;
}

/** An order ended undone. */
export interface GaveUp {
  type: "gave_up";
  tick: number;
  npc: number;
  reason: GiveUpReason;
  label: string;
}

/** A step of recovery. `attempt` counts the steps since progress stopped; `goal` is an offset goal. */
export interface Stuck {
  type: "stuck";
  tick: number;
  npc: number;
  action: StuckAction;
  attempt: number;
  at: Point;
  goal?: Point;
  label: string;
}

/** Recovery or a command put an NPC somewhere else. */
export interface Teleported {
  type: "teleported";
  tick: number;
  npc: number;
  from: Point;
  to: Point;
}

/** `npc` began to make way for `other` in a passage. */
export interface Yielded {
  type: "yielded";
  tick: number;
  npc: number;
  other: number;
}

/** A door was unlocked. There is no `npc` if a command did it. */
export interface DoorUnlocked {
  type: "door_unlocked";
  tick: number;
  door: string;
  npc?: number;
}

/** A door opened. There is no `npc` if a command did it. */
export interface DoorOpened {
  type: "door_opened";
  tick: number;
  door: string;
  npc?: number;
}

/** A door shut. There is no `npc` if a command did it. */
export interface DoorClosed {
  type: "door_closed";
  tick: number;
  door: string;
  npc?: number;
}

/** The talker `npc` joined the queue of the player `other`. */
export interface ConversationQueued {
  type: "conversation_queued";
  tick: number;
  npc: number;
  other: number;
}

/** The talker `npc` began to speak with the player `other`. */
export interface ConversationStarted {
  type: "conversation_started";
  tick: number;
  npc: number;
  other: number;
}

/** The talker `npc` is done with the player `other`. */
export interface ConversationEnded {
  type: "conversation_ended";
  tick: number;
  npc: number;
  other: number;
}

/** Two idle talkers paired up; `npc` has the lower id. */
export interface AmbientPair {
  type: "ambient_pair";
  tick: number;
  npc: number;
  other: number;
}

/** A bug has spawned, has no path, or was refused a step. */
export interface BugPathNeeded {
  type: "bug_path_needed";
  tick: number;
  bug: number;
}

/** A bug stepped to its next cell. */
export interface BugAdvanced {
  type: "bug_advanced";
  tick: number;
  bug: number;
  from: Cell;
  to: Cell;
}

/** A bug reached an exit, and is gone. */
export interface BugExited {
  type: "bug_exited";
  tick: number;
  bug: number;
  at: Cell;
}

/** The world refused a command. `command` is its `do`; `message` may be reworded in any release. */
export interface CommandRejected {
  type: "command_rejected";
  tick: number;
  command: string;
  reason: Rejection;
  message: string;
}

/** A target was found. For a place, `prop_id` is `door`, `center`, `corner`, `position` or a zone. */
export interface BotNavigate {
  type: "bot_navigate";
  tick: number;
  npc: number;
  sessionKey: string;
  roomId: string;
  targetGrid: BlueprintCell;
  propId: string;
  propGrid: [number, number];
  propName: string;
  zone: Zone;
  alreadyThere: boolean;
  matches?: PropMatch[];
}

/** An NPC reached its target. `interaction` is `none` if it was already there. */
export interface BotNavigateArrived {
  type: "bot_navigate_arrived";
  tick: number;
  npc: number;
  sessionKey: string;
  roomId: string;
  propId: string;
  propName: string;
  interaction: Interaction;
}

/** A visit was called off. */
export interface BotNavigateCancel {
  type: "bot_navigate_cancel";
  tick: number;
  npc: number;
  sessionKey: string;
  roomId: string;
  reason: CancelReason;
}

/** A target was not found, was ambiguous, or cannot be reached. */
export interface BotNavigateFailed {
  type: "bot_navigate_failed";
  tick: number;
  npc: number;
  sessionKey: string;
  roomId: string;
  error: NavigateError;
  message: string;
  availableProps: string[];
  matches: PropMatch[];
}

/** An NPC spoke, by `say`. */
export interface Said {
  type: "said";
  tick: number;
  npc: number;
  text: string;
}

/** An NPC began to cross a link. It stays at this end until `link_left`. */
export interface LinkEntered {
  type: "link_entered";
  tick: number;
  npc: number;
  link: string;
}

/** An NPC came off a link. `to` is `from` if it did not get across. */
export interface LinkLeft {
  type: "link_left";
  tick: number;
  npc: number;
  link: string;
  from: Point;
  to: Point;
}

/** An NPC was put aside, as it could no longer stand where it was. */
export interface Displaced {
  type: "displaced";
  tick: number;
  npc: number;
  from: Point;
  to: Point;
}

/** With `path.go_near`: the `arrived` that follows is only near a goal that the NPC could not reach. */
export interface FellShort {
  type: "fell_short";
  tick: number;
  npc: number;
  label: string;
}

/** A bug reached the next of its `goals`, or first reached its `goal`. */
export interface BugArrived {
  type: "bug_arrived";
  tick: number;
  bug: number;
  at: Cell;
  /** Those that it has yet to reach, counting its `goal`. */
  goalsLeft: number;
}

/** The cooperative planner cannot get a bug to its goal or exit. It keeps trying. */
export interface BugStuck {
  type: "bug_stuck";
  tick: number;
  bug: number;
  /** Whether walls and doors are in the way, or other bugs. */
  reason: BugStuckReason;
  /** Absent if it heads for an exit. */
  goal?: Cell;
}

export interface RaycastAnswer {
  /** Whether something is in the way. */
  hit: boolean;
  /** Where the centre stops: at the first touch, or at `to`. */
  at: Point;
  /** The cell that was hit. */
  cell?: Cell;
  /** Of length 1, away from that cell; zero if the ray starts inside it. */
  normal?: [number, number];
}

export interface WalkAnswer {
  /** `partial` if the node budget ran out; `invalid` if there is no way. */
  status: PathStatus;
  /** That of the search, as in `path_found`. */
  cost: number;
  /** The line, from its start. */
  points: Point[];
  /** The legs that are links or stairs, and the ids of the links. */
  links: LinkLeg[];
}

export interface ReachableAnswer {
  /** The cheapest first; then by level, row and column. */
  cells: Cell[];
  /** The cost of each. */
  costs: number[];
}

export interface NearestAnswer {
  /** Absent if the body fits nowhere near `from`. */
  cell?: Cell;
  /** Where its centre is when it stands there. */
  at?: Point;
}

export interface BuildAnswer {
  /** Whether the walls may go there. */
  ok: boolean;
  /** Why not. */
  reason?: BuildFault;
  /** That of the door, the bug or the start that the reason is about. */
  cell?: Cell;
  /** The bug that it is about: of several, the one with the lowest id. */
  bug?: number;
  /** Those in the way, for whom `set_cell` needs `displace`. */
  npcs: number[];
}

export interface AgentsAnswer {
  /** In id order. */
  npcs: number[];
  /** In id order. */
  bugs: number[];
}

export interface NpcsAnswer {
  /** In id order. */
  npcs: NpcDescription[];
}

export interface LevelAnswer {
  /** A solid prop is wall. */
  grid: Grid;
  /** Each in its present state. */
  doors: Omit<AddDoor, "do">[];
  /** Each in its present state. */
  links: Omit<AddLink, "do">[];
  exits: Cell[];
  rooms: Room[];
}

/** Sweep a disc along a straight line, up to the first obstacle. */
export interface RaycastQuery {
  ask: "raycast";
  /** On the map. */
  from: Numbers;
  /** On the same level. */
  to: Numbers;
  /** All that stops a body stops a `walk`; only walls and shut doors a `shot`. */
  kind?: RayKind;
  /** Decides the ground and the doors. */
  role?: string;
  /** By default the role's for a `walk`, and 0 for a `shot`. In cells. */
  radius?: number;
}

/** The line that an NPC would walk, if nobody were in its way. */
export interface WalkQuery {
  ask: "path";
  /** On the map. */
  from: Numbers;
  /** On the map. */
  to: Numbers;
  /** Smooth it as the `mover` setting does. If not, it is the search's. */
  smooth?: boolean;
  /** Decides the ground, the doors and the speed. */
  role?: string;
  /** By default the role's. In cells. */
  radius?: number;
  /** For locked doors. */
  keys?: readonly string[];
}

/** The cells that an NPC can get to, for at most a cost. */
export interface ReachableQuery {
  ask: "reachable";
  /** On the map. */
  from: Numbers;
  /** As a path's: by time, if the role or the settings plan by time. In cells of floor. */
  cost: number;
  /** Decides the ground, the doors and the speed. */
  role?: string;
  /** By default the role's. In cells. */
  radius?: number;
  /** For locked doors. */
  keys?: readonly string[];
}

/** Of the cells that an NPC can get to, the nearest to a point. */
export interface NearestQuery {
  ask: "nearest";
  /** On the map. */
  from: Numbers;
  /** It may be off the map. */
  to: Numbers;
  /** Decides the ground, the doors and the speed. */
  role?: string;
  /** By default the role's. In cells. */
  radius?: number;
  /** For locked doors. */
  keys?: readonly string[];
}

/** Whether walls on an area would leave a way to the exits. */
export interface BuildQuery {
  ask: "can_build";
  /** Where the walls would go. */
  area: Numbers;
  /** The starts, such as spawn points, which need a way as the bugs do. */
  from?: readonly Numbers[];
  /** The starts are those of NPCs of this role, and not of bugs. */
  role?: string;
  /** With `role`; by default the role's. In cells. */
  radius?: number;
  /** With `role`, for locked doors. */
  keys?: readonly string[];
  /** Those that the starts need a way to; by default the world's. */
  exits?: readonly Numbers[];
}

/** The bugs and the active NPCs within a circle. */
export interface CircleQuery {
  ask: "in_circle";
  /** Its centre. */
  at: Numbers;
  /** The rim counts. In cells. */
  radius: number;
  /** Only the NPCs with this tag. */
  tag?: string;
  /** Only the NPCs of this role. */
  role?: string;
  /** Only those in this layer. Bugs are in `ground`. */
  layer?: string;
  /** Any part of the body counts, and not only its centre. */
  touching?: boolean;
}

/** The bugs and the active NPCs within a box. */
export interface BoxQuery {
  ask: "in_box";
  /** Any corner. The edges count. */
  from: Numbers;
  /** The opposite corner, on the same level. */
  to: Numbers;
  /** Only the NPCs with this tag. */
  tag?: string;
  /** Only the NPCs of this role. */
  role?: string;
  /** Only those in this layer. Bugs are in `ground`. */
  layer?: string;
  /** Any part of the body counts, and not only its centre. */
  touching?: boolean;
}

/** The NPCs that these ids, names and tags stand for. */
export interface NpcsQuery {
  ask: "describe_npcs";
  /** Ids, names or tags. */
  npc: Squad;
}

/** The cells, doors, links, exits and rooms as they are now. */
export interface LevelQuery {
  ask: "describe_level";
}
