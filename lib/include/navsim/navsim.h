// navsim's C API. It needs C11 or C++, and the shared library libnavsim. The manual's page is docs/c.md.
//
// - A function that can fail returns a NavsimStatus, and navsim_error_message() then says why.
// - Start every struct that has a `head` from its navsim_default_ function. It can then grow in later releases
//   without breaking this program.
// - Text is UTF-8 and ends with a zero byte. Null text in a struct means its default. The library copies what it is
//   given, so nothing need outlive the call.
// - A list `x` has its length in `x_count`. A value that may be absent counts only if `has_x` is true.
// - Any thread may make any call. Calls on one world take turns.
//
// Written by bindings/generate from navsim.h.in and the engine's field lists. Do not edit.
#ifndef NAVSIM_H
#define NAVSIM_H
// NOLINTBEGIN(modernize-*,readability-*,performance-enum-size,bugprone-multi-level-*): this is C.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(NAVSIM_EXPORTS)
#define NAVSIM_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__)
#define NAVSIM_API __attribute__((used))
#else
#define NAVSIM_API
#endif

/// The version of the structs in this header. The library reads and writes every earlier one too.
#define NAVSIM_LAYOUT 3

// ---- Basics ----

typedef enum NavsimStatus {
  NAVSIM_OK = 0,
  NAVSIM_ERROR_HANDLE = 1,    ///< A handle is null, or has been destroyed.
  NAVSIM_ERROR_ARGUMENT = 2,  ///< A null pointer, a malformed struct, or a value out of range.
  NAVSIM_ERROR_INPUT = 3,     ///< A bad or unreadable scenario, setup, snapshot or command text.
  NAVSIM_ERROR_STATE = 4,     ///< The world cannot do that as it is now.
  NAVSIM_ERROR_CAPACITY = 5,  ///< A buffer is too small. The count that it needs has been stored.
  NAVSIM_ERROR_MEMORY = 6,    ///< After a step that ran out of memory, the world refuses all but a rollback.
  NAVSIM_ERROR_INTERNAL = 7   ///< A fault in navsim.
} NavsimStatus;

/// Why the calling thread's last failed call failed. It is valid until its next one fails.
NAVSIM_API const char* navsim_error_message(void);
/// Such as "1.1.0".
NAVSIM_API const char* navsim_version(void);
/// Peers get the same digests only if they have the same revision.
NAVSIM_API uint32_t navsim_engine_revision(void);

/// Handles are passed by value. A zeroed one is null.
typedef struct NavsimScenario { uint64_t id; } NavsimScenario;
typedef struct NavsimWorld { uint64_t id; } NavsimWorld;

/// Bytes that the caller owns. A zero byte follows them, so text can be printed as it is.
typedef struct NavsimBytes {
  const char* data;
  size_t size;
} NavsimBytes;

/// Frees them, and zeroes the struct.
NAVSIM_API void navsim_bytes_free(NavsimBytes* bytes);

/// x grows east, y grows south, z is the level.
typedef struct NavsimCell { int32_t x, y, z; } NavsimCell;
/// In cells; whole numbers are cell centres. The engine rounds it to 1/65536, which a double holds exactly.
typedef struct NavsimPoint { double x, y; int32_t z; } NavsimPoint;
/// A rectangle of cells on one level, both corners included.
typedef struct NavsimArea { int32_t x0, y0, x1, y1, z; } NavsimArea;
/// Ticks; or, if `by_clock`, microseconds, which round up to whole ticks.
typedef struct NavsimDuration { int64_t count; bool by_clock; } NavsimDuration;
/// An NPC by its name or a tag; or, if `name` is null, by its id.
typedef struct NavsimNpcRef { uint32_t id; const char* name; } NavsimNpcRef;

/// Which struct something is: one of the NAVSIM_KIND_ constants. A later library may send kinds that are not here.
typedef uint16_t NavsimKind;
typedef struct NavsimHead { NavsimKind kind; uint16_t layout; } NavsimHead;

// The records, which are the commands, events, queries and parts of a setup, are at the end of this file.
typedef struct NavsimGoTo NavsimGoTo;
typedef struct NavsimPatrol NavsimPatrol;
typedef struct NavsimChase NavsimChase;
typedef struct NavsimFlee NavsimFlee;
typedef struct NavsimWander NavsimWander;
typedef struct NavsimStop NavsimStop;
typedef struct NavsimReplan NavsimReplan;
typedef struct NavsimEndConversation NavsimEndConversation;
typedef struct NavsimLookAt NavsimLookAt;
typedef struct NavsimSet NavsimSet;
typedef struct NavsimSpawnNpc NavsimSpawnNpc;
typedef struct NavsimSpawnBug NavsimSpawnBug;
typedef struct NavsimRemove NavsimRemove;
typedef struct NavsimTeleport NavsimTeleport;
typedef struct NavsimSetCell NavsimSetCell;
typedef struct NavsimSetExits NavsimSetExits;
typedef struct NavsimAddDoor NavsimAddDoor;
typedef struct NavsimSetDoor NavsimSetDoor;
typedef struct NavsimRemoveDoor NavsimRemoveDoor;
typedef struct NavsimSetBugPath NavsimSetBugPath;
typedef struct NavsimStepBug NavsimStepBug;
typedef struct NavsimNavigate NavsimNavigate;
typedef struct NavsimStopNavigation NavsimStopNavigation;
typedef struct NavsimSay NavsimSay;
typedef struct NavsimAddProp NavsimAddProp;
typedef struct NavsimRemoveProp NavsimRemoveProp;
typedef struct NavsimHold NavsimHold;
typedef struct NavsimDrive NavsimDrive;
typedef struct NavsimPush NavsimPush;
typedef struct NavsimAddLink NavsimAddLink;
typedef struct NavsimSetLink NavsimSetLink;
typedef struct NavsimRemoveLink NavsimRemoveLink;
typedef struct NavsimSetBugGoals NavsimSetBugGoals;
typedef struct NavsimPathFound NavsimPathFound;
typedef struct NavsimArrived NavsimArrived;
typedef struct NavsimLeft NavsimLeft;
typedef struct NavsimGaveUp NavsimGaveUp;
typedef struct NavsimStuck NavsimStuck;
typedef struct NavsimTeleported NavsimTeleported;
typedef struct NavsimYielded NavsimYielded;
typedef struct NavsimDoorUnlocked NavsimDoorUnlocked;
typedef struct NavsimDoorOpened NavsimDoorOpened;
typedef struct NavsimDoorClosed NavsimDoorClosed;
typedef struct NavsimConversationQueued NavsimConversationQueued;
typedef struct NavsimConversationStarted NavsimConversationStarted;
typedef struct NavsimConversationEnded NavsimConversationEnded;
typedef struct NavsimAmbientPair NavsimAmbientPair;
typedef struct NavsimBugPathNeeded NavsimBugPathNeeded;
typedef struct NavsimBugAdvanced NavsimBugAdvanced;
typedef struct NavsimBugExited NavsimBugExited;
typedef struct NavsimCommandRejected NavsimCommandRejected;
typedef struct NavsimBotNavigate NavsimBotNavigate;
typedef struct NavsimBotNavigateArrived NavsimBotNavigateArrived;
typedef struct NavsimBotNavigateCancel NavsimBotNavigateCancel;
typedef struct NavsimBotNavigateFailed NavsimBotNavigateFailed;
typedef struct NavsimSaid NavsimSaid;
typedef struct NavsimLinkEntered NavsimLinkEntered;
typedef struct NavsimLinkLeft NavsimLinkLeft;
typedef struct NavsimDisplaced NavsimDisplaced;
typedef struct NavsimFellShort NavsimFellShort;
typedef struct NavsimBugArrived NavsimBugArrived;
typedef struct NavsimBugStuck NavsimBugStuck;
typedef struct NavsimRaycastQuery NavsimRaycastQuery;
typedef struct NavsimWalkQuery NavsimWalkQuery;
typedef struct NavsimReachableQuery NavsimReachableQuery;
typedef struct NavsimNearestQuery NavsimNearestQuery;
typedef struct NavsimBuildQuery NavsimBuildQuery;
typedef struct NavsimCircleQuery NavsimCircleQuery;
typedef struct NavsimBoxQuery NavsimBoxQuery;
typedef struct NavsimNpcsQuery NavsimNpcsQuery;
typedef struct NavsimLevelQuery NavsimLevelQuery;
typedef struct NavsimRaycastAnswer NavsimRaycastAnswer;
typedef struct NavsimWalkAnswer NavsimWalkAnswer;
typedef struct NavsimReachableAnswer NavsimReachableAnswer;
typedef struct NavsimNearestAnswer NavsimNearestAnswer;
typedef struct NavsimBuildAnswer NavsimBuildAnswer;
typedef struct NavsimAgentsAnswer NavsimAgentsAnswer;
typedef struct NavsimNpcsAnswer NavsimNpcsAnswer;
typedef struct NavsimLevelAnswer NavsimLevelAnswer;
typedef struct NavsimWorldSetup NavsimWorldSetup;
typedef struct NavsimGridSetup NavsimGridSetup;
typedef struct NavsimOverrides NavsimOverrides;
typedef struct NavsimTerrain NavsimTerrain;
typedef struct NavsimTerrainFactor NavsimTerrainFactor;
typedef struct NavsimRole NavsimRole;
typedef struct NavsimRoute NavsimRoute;
typedef struct NavsimRoom NavsimRoom;
typedef struct NavsimProp NavsimProp;
typedef struct NavsimMap NavsimMap;
typedef struct NavsimBlueprintCell NavsimBlueprintCell;
typedef struct NavsimPropMatch NavsimPropMatch;
typedef struct NavsimLinkLeg NavsimLinkLeg;
typedef struct NavsimNpcDescription NavsimNpcDescription;
typedef struct NavsimOutcome NavsimOutcome;
typedef struct NavsimRunMetrics NavsimRunMetrics;
typedef struct NavsimReport NavsimReport;

typedef int32_t NavsimActivity;
enum {
  NAVSIM_ACTIVITY_IDLE = 0, NAVSIM_ACTIVITY_WALKING = 1, NAVSIM_ACTIVITY_PATROLLING = 2, NAVSIM_ACTIVITY_CHASING = 3,
  NAVSIM_ACTIVITY_FLEEING = 4, NAVSIM_ACTIVITY_WANDERING = 5, NAVSIM_ACTIVITY_YIELDING = 6,
  NAVSIM_ACTIVITY_QUEUEING = 7, NAVSIM_ACTIVITY_CONVERSING = 8, NAVSIM_ACTIVITY_INACTIVE = 9,
  NAVSIM_ACTIVITY_NAVIGATING_TO_PROP = 10, NAVSIM_ACTIVITY_ARRIVED_AT_PROP = 11, NAVSIM_ACTIVITY_IDLE_WANDERING = 12,
  NAVSIM_ACTIVITY_GETTING_COFFEE = 13, NAVSIM_ACTIVITY_WORKING = 14, NAVSIM_ACTIVITY_SLEEPING_WALKING = 15,
  NAVSIM_ACTIVITY_SLEEPING = 16, NAVSIM_ACTIVITY_OFFLINE = 17, NAVSIM_ACTIVITY_HOLDING = 18,
  NAVSIM_ACTIVITY_DRIVING = 19, NAVSIM_ACTIVITY_PUSHED = 20, NAVSIM_ACTIVITY_CROSSING = 21
};
typedef int32_t NavsimBugStuckReason;
enum {
  NAVSIM_BUG_STUCK_REASON_NO_ROUTE = 0, NAVSIM_BUG_STUCK_REASON_DEADLOCK = 1
};
typedef int32_t NavsimBuildFault;
enum {
  NAVSIM_BUILD_FAULT_OUTSIDE_MAP = 0, NAVSIM_BUILD_FAULT_DOOR = 1, NAVSIM_BUILD_FAULT_PROP = 2,
  NAVSIM_BUILD_FAULT_BURIES_BUG = 3, NAVSIM_BUILD_FAULT_BURIES_START = 4, NAVSIM_BUILD_FAULT_NO_WAY = 5,
  NAVSIM_BUILD_FAULT_CUTS_OFF_START = 6, NAVSIM_BUILD_FAULT_CUTS_OFF_BUG = 7
};
typedef int32_t NavsimCancelReason;
enum {
  NAVSIM_CANCEL_REASON_USER_CANCEL = 0, NAVSIM_CANCEL_REASON_STATUS_CHANGE = 1, NAVSIM_CANCEL_REASON_NEW_NAVIGATION = 2,
  NAVSIM_CANCEL_REASON_PROP_REMOVED = 3
};
typedef int32_t NavsimDirection;
enum {
  NAVSIM_DIRECTION_NORTH = 0, NAVSIM_DIRECTION_EAST = 1, NAVSIM_DIRECTION_SOUTH = 2, NAVSIM_DIRECTION_WEST = 3
};
typedef int32_t NavsimDoorState;
enum {
  NAVSIM_DOOR_STATE_OPEN = 0, NAVSIM_DOOR_STATE_CLOSED = 1, NAVSIM_DOOR_STATE_LOCKED = 2
};
typedef int32_t NavsimFormation;
enum {
  NAVSIM_FORMATION_NONE = 0, NAVSIM_FORMATION_CLUSTER = 1, NAVSIM_FORMATION_BOX = 2, NAVSIM_FORMATION_LINE = 3,
  NAVSIM_FORMATION_COLUMN = 4, NAVSIM_FORMATION_WEDGE = 5
};
typedef int32_t NavsimGiveUpReason;
enum {
  NAVSIM_GIVE_UP_REASON_UNREACHABLE = 0, NAVSIM_GIVE_UP_REASON_STUCK = 1, NAVSIM_GIVE_UP_REASON_TARGET_LOST = 2
};
typedef int32_t NavsimInteraction;
enum {
  NAVSIM_INTERACTION_NONE = 0, NAVSIM_INTERACTION_WORK = 1, NAVSIM_INTERACTION_INSPECT = 2,
  NAVSIM_INTERACTION_POINT = 3, NAVSIM_INTERACTION_COFFEE = 4, NAVSIM_INTERACTION_READ = 5, NAVSIM_INTERACTION_LOOK = 6
};
typedef int32_t NavsimMobility;
enum {
  NAVSIM_MOBILITY_HEALTHY = 0, NAVSIM_MOBILITY_INJURED = 1, NAVSIM_MOBILITY_HEAVY_LOAD = 2, NAVSIM_MOBILITY_ELDERLY = 3
};
typedef int32_t NavsimMover;
enum {
  NAVSIM_MOVER_SMOOTH = 0, NAVSIM_MOVER_DIRECT = 1
};
typedef int32_t NavsimNavigateError;
enum {
  NAVSIM_NAVIGATE_ERROR_PROP_NOT_FOUND = 0, NAVSIM_NAVIGATE_ERROR_AMBIGUOUS_PROP = 1,
  NAVSIM_NAVIGATE_ERROR_UNREACHABLE = 2
};
typedef int32_t NavsimNpcStatus;
enum {
  NAVSIM_NPC_STATUS_NONE = 0, NAVSIM_NPC_STATUS_IDLE = 1, NAVSIM_NPC_STATUS_ACTIVE = 2, NAVSIM_NPC_STATUS_SLEEPING = 3,
  NAVSIM_NPC_STATUS_OFFLINE = 4
};
typedef int32_t NavsimPathStatus;
enum {
  NAVSIM_PATH_STATUS_NONE = 0, NAVSIM_PATH_STATUS_COMPUTING = 1, NAVSIM_PATH_STATUS_COMPLETE = 2,
  NAVSIM_PATH_STATUS_PARTIAL = 3, NAVSIM_PATH_STATUS_INVALID = 4
};
typedef int32_t NavsimPatrolMode;
enum {
  NAVSIM_PATROL_MODE_LOOP = 0, NAVSIM_PATROL_MODE_BACK_AND_FORTH = 1, NAVSIM_PATROL_MODE_ONCE = 2
};
typedef int32_t NavsimPreset;
enum {
  NAVSIM_PRESET_REALISTIC = 0, NAVSIM_PRESET_ARCADE = 1, NAVSIM_PRESET_RTS = 2
};
typedef int32_t NavsimRayKind;
enum {
  NAVSIM_RAY_KIND_WALK = 0, NAVSIM_RAY_KIND_SHOT = 1
};
typedef int32_t NavsimRejection;
enum {
  NAVSIM_REJECTION_BAD_VALUE = 0, NAVSIM_REJECTION_NOT_FOUND = 1, NAVSIM_REJECTION_DUPLICATE = 2,
  NAVSIM_REJECTION_OUTSIDE_MAP = 3, NAVSIM_REJECTION_BLOCKED = 4, NAVSIM_REJECTION_NO_ROOM = 5,
  NAVSIM_REJECTION_WOULD_BURY = 6, NAVSIM_REJECTION_NOT_APPLICABLE = 7, NAVSIM_REJECTION_TOO_EARLY = 8,
  NAVSIM_REJECTION_OFF_PATH = 9, NAVSIM_REJECTION_CELL_TAKEN = 10
};
typedef int32_t NavsimStanding;
enum {
  NAVSIM_STANDING_HELD = 0, NAVSIM_STANDING_FAILED = 1, NAVSIM_STANDING_OPEN = 2
};
typedef int32_t NavsimStuckAction;
enum {
  NAVSIM_STUCK_ACTION_VAULT = 0, NAVSIM_STUCK_ACTION_JUMP = 1, NAVSIM_STUCK_ACTION_SOFT_FAIL = 2,
  NAVSIM_STUCK_ACTION_REPLAN = 3, NAVSIM_STUCK_ACTION_TELEPORT = 4, NAVSIM_STUCK_ACTION_OFFSET_GOAL = 5,
  NAVSIM_STUCK_ACTION_GIVE_UP = 6
};
typedef int32_t NavsimTargetType;
enum {
  NAVSIM_TARGET_TYPE_ANY = 0, NAVSIM_TARGET_TYPE_PROP = 1, NAVSIM_TARGET_TYPE_ZONE = 2, NAVSIM_TARGET_TYPE_POSITION = 3
};
typedef int32_t NavsimThen;
enum {
  NAVSIM_THEN_STAY = 0, NAVSIM_THEN_LEAVE = 1
};
typedef int32_t NavsimUrgency;
enum {
  NAVSIM_URGENCY_NONE = 0, NAVSIM_URGENCY_LOW = 1, NAVSIM_URGENCY_MEDIUM = 2, NAVSIM_URGENCY_HIGH = 3
};
typedef int32_t NavsimZone;
enum {
  NAVSIM_ZONE_NW = 0, NAVSIM_ZONE_N = 1, NAVSIM_ZONE_NE = 2, NAVSIM_ZONE_W = 3, NAVSIM_ZONE_CENTER = 4,
  NAVSIM_ZONE_E = 5, NAVSIM_ZONE_SW = 6, NAVSIM_ZONE_S = 7, NAVSIM_ZONE_SE = 8
};

// ---- Scenarios ----

/// Loads a scenario file or a flight recording. `overrides` may be null.
NAVSIM_API NavsimStatus navsim_scenario_load(const char* file, const NavsimOverrides* overrides,
                                             NavsimScenario* scenario);
/// The same from memory. `file` names it in messages, and is where the files that it names are looked for. It may
/// be null.
NAVSIM_API NavsimStatus navsim_scenario_parse(const void* content, size_t size, const char* file,
                                              const NavsimOverrides* overrides, NavsimScenario* scenario);
/// Worlds that were started from it go on.
NAVSIM_API NavsimStatus navsim_scenario_destroy(NavsimScenario scenario);
/// The name is valid until the scenario is destroyed.
NAVSIM_API NavsimStatus navsim_scenario_name(NavsimScenario scenario, const char** name);
/// The last tick of its run.
NAVSIM_API NavsimStatus navsim_scenario_ticks(NavsimScenario scenario, int64_t* ticks);

NAVSIM_API NavsimStatus navsim_scenario_run_in_layout(NavsimScenario scenario, uint16_t layout,
                                                      const NavsimReport** report);
/// Plays it to its end, and checks its expectations. The report is valid until the thread's next run or query.
static inline NavsimStatus navsim_scenario_run(NavsimScenario scenario, const NavsimReport** report) {
  return navsim_scenario_run_in_layout(scenario, NAVSIM_LAYOUT, report);
}

// ---- Making worlds ----

NAVSIM_API NavsimStatus navsim_world_create(const NavsimWorldSetup* setup, NavsimWorld* world);
/// The world gets the scenario's commands as their ticks come.
NAVSIM_API NavsimStatus navsim_world_start(NavsimScenario scenario, NavsimWorld* world);
/// From a snapshot of any language, or of `navsim run --save`. Unless `scenario` is null, the world gets those of
/// its commands that come after the snapshot's tick.
NAVSIM_API NavsimStatus navsim_world_load(const void* snapshot, size_t size, const NavsimScenario* scenario,
                                          NavsimWorld* world);
/// The copy has no recorders.
NAVSIM_API NavsimStatus navsim_world_copy(NavsimWorld world, NavsimWorld* copy);
/// A rollback: the world takes the source's state, in its own memory. It keeps its recorders and its threads.
NAVSIM_API NavsimStatus navsim_world_copy_from(NavsimWorld world, NavsimWorld source);
NAVSIM_API NavsimStatus navsim_world_destroy(NavsimWorld world);

typedef void NavsimJob(size_t index, void* batch);
/// Calls `job(0, batch)` to `job(count - 1, batch)`, in any order and on any threads, and returns when all are
/// done. It must make no call on the world.
typedef void NavsimParallelFor(size_t count, NavsimJob* job, void* batch, void* context);
/// Lets a tick use the game's threads, which changes no digest. Null goes back to the calling thread.
NAVSIM_API NavsimStatus navsim_world_use_threads(NavsimWorld world, NavsimParallelFor* parallel_for, void* context);

// ---- Commands and time ----

/// Queues a command, such as `&go_to.head`, for the next tick. If the world refuses it then, that is an event.
NAVSIM_API NavsimStatus navsim_world_apply(NavsimWorld world, const NavsimHead* command);
/// The same for one command as a scenario writes it, in YAML or JSON and without `tick`.
NAVSIM_API NavsimStatus navsim_world_apply_text(NavsimWorld world, const char* command);
/// A command as that text, to send to a peer in any language.
NAVSIM_API NavsimStatus navsim_command_text(const NavsimHead* command, NavsimBytes* text);
NAVSIM_API NavsimStatus navsim_world_step(NavsimWorld world, int64_t ticks);
/// Steps the whole ticks that fit into the time, and carries the remainder over. `ticks` gets how many, and may be
/// null.
NAVSIM_API NavsimStatus navsim_world_advance(NavsimWorld world, double seconds, int64_t* ticks);

NAVSIM_API NavsimStatus navsim_world_tick(NavsimWorld world, int64_t* tick);
NAVSIM_API NavsimStatus navsim_world_tick_rate(NavsimWorld world, int32_t* tick_rate);
/// A hash of the observable state, the tick's events and the digest before.
NAVSIM_API NavsimStatus navsim_world_digest(NavsimWorld world, uint64_t* digest);
/// A hash of the whole state. It shows a desync sooner, costs a few ticks, and may differ between releases.
NAVSIM_API NavsimStatus navsim_world_checksum(NavsimWorld world, uint64_t* checksum);

// ---- Events ----

/// `kind` says which member of the union to read.
typedef struct NavsimEvent {
  int64_t tick;
  NavsimKind kind;
  union {
    const NavsimHead* head;
    const NavsimPathFound* path_found;
    const NavsimArrived* arrived;
    const NavsimLeft* left;
    const NavsimGaveUp* gave_up;
    const NavsimStuck* stuck;
    const NavsimTeleported* teleported;
    const NavsimYielded* yielded;
    const NavsimDoorUnlocked* door_unlocked;
    const NavsimDoorOpened* door_opened;
    const NavsimDoorClosed* door_closed;
    const NavsimConversationQueued* conversation_queued;
    const NavsimConversationStarted* conversation_started;
    const NavsimConversationEnded* conversation_ended;
    const NavsimAmbientPair* ambient_pair;
    const NavsimBugPathNeeded* bug_path_needed;
    const NavsimBugAdvanced* bug_advanced;
    const NavsimBugExited* bug_exited;
    const NavsimCommandRejected* command_rejected;
    const NavsimBotNavigate* bot_navigate;
    const NavsimBotNavigateArrived* bot_navigate_arrived;
    const NavsimBotNavigateCancel* bot_navigate_cancel;
    const NavsimBotNavigateFailed* bot_navigate_failed;
    const NavsimSaid* said;
    const NavsimLinkEntered* link_entered;
    const NavsimLinkLeft* link_left;
    const NavsimDisplaced* displaced;
    const NavsimFellShort* fell_short;
    const NavsimBugArrived* bug_arrived;
    const NavsimBugStuck* bug_stuck;
  };
} NavsimEvent;

NAVSIM_API NavsimStatus navsim_world_events_in_layout(NavsimWorld world, uint16_t layout,
                                                      const NavsimEvent** events, size_t* count);
/// What happened in all ticks of the last step or advance. It is valid until the world's next step, advance or
/// rollback, or its end.
static inline NavsimStatus navsim_world_events(NavsimWorld world, const NavsimEvent** events, size_t* count) {
  return navsim_world_events_in_layout(world, NAVSIM_LAYOUT, events, count);
}

// ---- Agents in bulk ----
// These fill the caller's buffer in id order, and store how many items that takes in `count`. With a null buffer
// and a capacity of 0, they only count.

typedef struct NavsimNpc {
  uint32_t id;
  NavsimActivity activity;
  NavsimPoint pos;
  double vel_x, vel_y;  ///< Cells a second.
  double radius;        ///< Cells.
  double facing;        ///< Degrees: east is 0, north 90.
  double stamina;       ///< 1 is full.
  double pose;          ///< 0 crouches, 1 stands.
  NavsimPathStatus path_status;
  bool sprinting;
  bool stuck;
} NavsimNpc;

typedef struct NavsimBug {
  uint32_t id;
  NavsimCell cell;
  NavsimCell next;  ///< Its own cell, if it has nowhere to go.
  int32_t colour;   ///< 0xRRGGBB, or -1 for none.
  double progress;  ///< Toward `next`: 0 to 1.
  bool ready;       ///< Whether it may step in the next tick.
} NavsimBug;

NAVSIM_API NavsimStatus navsim_world_npcs_of_size(NavsimWorld world, size_t item_size, NavsimNpc* npcs,
                                                  size_t capacity, size_t* count);
NAVSIM_API NavsimStatus navsim_world_bugs_of_size(NavsimWorld world, size_t item_size, NavsimBug* bugs,
                                                  size_t capacity, size_t* count);
static inline NavsimStatus navsim_world_npcs(NavsimWorld world, NavsimNpc* npcs, size_t capacity, size_t* count) {
  return navsim_world_npcs_of_size(world, sizeof(NavsimNpc), npcs, capacity, count);
}
static inline NavsimStatus navsim_world_bugs(NavsimWorld world, NavsimBug* bugs, size_t capacity, size_t* count) {
  return navsim_world_bugs_of_size(world, sizeof(NavsimBug), bugs, capacity, count);
}

typedef int32_t NavsimAgents;
enum { NAVSIM_NPCS = 0, NAVSIM_BUGS = 1 };

/// One member of NavsimNpc or NavsimBug, by its name, for every agent. It is quicker than the whole structs. "pos",
/// "cell" and "next" take three numbers an agent, and "vel" two; "pos.x" and the like give one part.
NAVSIM_API NavsimStatus navsim_world_read(NavsimWorld world, NavsimAgents agents, const char* field, double* numbers,
                                          size_t capacity, size_t* count);

// ---- Queries ----
// Asking never changes the world. An answer is valid until the thread's next query or run.

/// Takes any query's struct, and the address of a pointer to its answer. The functions below check those types.
NAVSIM_API NavsimStatus navsim_world_ask(NavsimWorld world, const void* query, void* answer);

/// Sweep a disc along a straight line, up to the first obstacle.
static inline NavsimStatus navsim_world_raycast(NavsimWorld world, const NavsimRaycastQuery* query,
                                                const NavsimRaycastAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The line that an NPC would walk, if nobody were in its way.
static inline NavsimStatus navsim_world_path(NavsimWorld world, const NavsimWalkQuery* query,
                                             const NavsimWalkAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The cells that an NPC can get to, for at most a cost.
static inline NavsimStatus navsim_world_reachable(NavsimWorld world, const NavsimReachableQuery* query,
                                                  const NavsimReachableAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// Of the cells that an NPC can get to, the nearest to a point.
static inline NavsimStatus navsim_world_nearest(NavsimWorld world, const NavsimNearestQuery* query,
                                                const NavsimNearestAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// Whether walls on an area would leave a way to the exits.
static inline NavsimStatus navsim_world_can_build(NavsimWorld world, const NavsimBuildQuery* query,
                                                  const NavsimBuildAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The bugs and the active NPCs within a circle.
static inline NavsimStatus navsim_world_in_circle(NavsimWorld world, const NavsimCircleQuery* query,
                                                  const NavsimAgentsAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The bugs and the active NPCs within a box.
static inline NavsimStatus navsim_world_in_box(NavsimWorld world, const NavsimBoxQuery* query,
                                               const NavsimAgentsAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The NPCs that these ids, names and tags stand for.
static inline NavsimStatus navsim_world_describe_npcs(NavsimWorld world, const NavsimNpcsQuery* query,
                                                      const NavsimNpcsAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}
/// The cells, doors, links, exits and rooms as they are now.
static inline NavsimStatus navsim_world_describe_level(NavsimWorld world, const NavsimLevelQuery* query,
                                                       const NavsimLevelAnswer** answer) {
  return navsim_world_ask(world, query, answer);
}

// ---- Snapshots and recordings ----
// Each opens in every other language, and in the navsim program.

/// The whole state, with the queued commands.
NAVSIM_API NavsimStatus navsim_world_save(NavsimWorld world, NavsimBytes* snapshot);
/// From tick 0 on, keeps every command.
NAVSIM_API NavsimStatus navsim_world_start_recording(NavsimWorld world);
/// A scenario that replays the ticks so far.
NAVSIM_API NavsimStatus navsim_world_save_recording(NavsimWorld world, NavsimBytes* yaml);
/// From now on, keeps at least the last `ticks` ticks, in bounded memory.
NAVSIM_API NavsimStatus navsim_world_start_flight_recorder(NavsimWorld world, int64_t ticks);
/// The content of a `.navflight` file, for `navsim diff`. Recording goes on.
NAVSIM_API NavsimStatus navsim_world_save_flight(NavsimWorld world, NavsimBytes* flight);

// ---- Records ----

/// Zeroes a record and sets its head, for the navsim_default_ functions.
static inline void navsim_blank(void* record, size_t size, NavsimKind kind) {
  const NavsimHead head = {kind, NAVSIM_LAYOUT};
  memcpy(memset(record, 0, size), &head, sizeof head);
}

enum {
  NAVSIM_KIND_GO_TO = 1000,
  NAVSIM_KIND_PATROL = 1001,
  NAVSIM_KIND_CHASE = 1002,
  NAVSIM_KIND_FLEE = 1003,
  NAVSIM_KIND_WANDER = 1004,
  NAVSIM_KIND_STOP = 1005,
  NAVSIM_KIND_REPLAN = 1006,
  NAVSIM_KIND_END_CONVERSATION = 1007,
  NAVSIM_KIND_LOOK_AT = 1008,
  NAVSIM_KIND_SET = 1009,
  NAVSIM_KIND_SPAWN_NPC = 1010,
  NAVSIM_KIND_SPAWN_BUG = 1011,
  NAVSIM_KIND_REMOVE = 1012,
  NAVSIM_KIND_TELEPORT = 1013,
  NAVSIM_KIND_SET_CELL = 1014,
  NAVSIM_KIND_SET_EXITS = 1015,
  NAVSIM_KIND_ADD_DOOR = 1016,
  NAVSIM_KIND_SET_DOOR = 1017,
  NAVSIM_KIND_REMOVE_DOOR = 1018,
  NAVSIM_KIND_SET_BUG_PATH = 1019,
  NAVSIM_KIND_STEP_BUG = 1020,
  NAVSIM_KIND_NAVIGATE = 1021,
  NAVSIM_KIND_STOP_NAVIGATION = 1022,
  NAVSIM_KIND_SAY = 1023,
  NAVSIM_KIND_ADD_PROP = 1024,
  NAVSIM_KIND_REMOVE_PROP = 1025,
  NAVSIM_KIND_HOLD = 1026,
  NAVSIM_KIND_DRIVE = 1027,
  NAVSIM_KIND_PUSH = 1028,
  NAVSIM_KIND_ADD_LINK = 1029,
  NAVSIM_KIND_SET_LINK = 1030,
  NAVSIM_KIND_REMOVE_LINK = 1031,
  NAVSIM_KIND_SET_BUG_GOALS = 1032,
  NAVSIM_KIND_PATH_FOUND = 2000,
  NAVSIM_KIND_ARRIVED = 2001,
  NAVSIM_KIND_LEFT = 2002,
  NAVSIM_KIND_GAVE_UP = 2003,
  NAVSIM_KIND_STUCK = 2004,
  NAVSIM_KIND_TELEPORTED = 2005,
  NAVSIM_KIND_YIELDED = 2006,
  NAVSIM_KIND_DOOR_UNLOCKED = 2007,
  NAVSIM_KIND_DOOR_OPENED = 2008,
  NAVSIM_KIND_DOOR_CLOSED = 2009,
  NAVSIM_KIND_CONVERSATION_QUEUED = 2010,
  NAVSIM_KIND_CONVERSATION_STARTED = 2011,
  NAVSIM_KIND_CONVERSATION_ENDED = 2012,
  NAVSIM_KIND_AMBIENT_PAIR = 2013,
  NAVSIM_KIND_BUG_PATH_NEEDED = 2014,
  NAVSIM_KIND_BUG_ADVANCED = 2015,
  NAVSIM_KIND_BUG_EXITED = 2016,
  NAVSIM_KIND_COMMAND_REJECTED = 2017,
  NAVSIM_KIND_BOT_NAVIGATE = 2019,
  NAVSIM_KIND_BOT_NAVIGATE_ARRIVED = 2020,
  NAVSIM_KIND_BOT_NAVIGATE_CANCEL = 2021,
  NAVSIM_KIND_BOT_NAVIGATE_FAILED = 2022,
  NAVSIM_KIND_SAID = 2023,
  NAVSIM_KIND_LINK_ENTERED = 2024,
  NAVSIM_KIND_LINK_LEFT = 2025,
  NAVSIM_KIND_DISPLACED = 2026,
  NAVSIM_KIND_FELL_SHORT = 2027,
  NAVSIM_KIND_BUG_ARRIVED = 2028,
  NAVSIM_KIND_BUG_STUCK = 2029,
  NAVSIM_KIND_RAYCAST_QUERY = 3000,
  NAVSIM_KIND_WALK_QUERY = 3001,
  NAVSIM_KIND_REACHABLE_QUERY = 3002,
  NAVSIM_KIND_NEAREST_QUERY = 3003,
  NAVSIM_KIND_BUILD_QUERY = 3004,
  NAVSIM_KIND_CIRCLE_QUERY = 3005,
  NAVSIM_KIND_BOX_QUERY = 3006,
  NAVSIM_KIND_NPCS_QUERY = 4000,
  NAVSIM_KIND_LEVEL_QUERY = 4001,
  NAVSIM_KIND_RAYCAST_ANSWER = 5000,
  NAVSIM_KIND_WALK_ANSWER = 5001,
  NAVSIM_KIND_REACHABLE_ANSWER = 5002,
  NAVSIM_KIND_NEAREST_ANSWER = 5003,
  NAVSIM_KIND_BUILD_ANSWER = 5004,
  NAVSIM_KIND_AGENTS_ANSWER = 5005,
  NAVSIM_KIND_NPCS_ANSWER = 6000,
  NAVSIM_KIND_LEVEL_ANSWER = 6001,
  NAVSIM_KIND_WORLD_SETUP = 7000,
  NAVSIM_KIND_GRID_SETUP = 7001,
  NAVSIM_KIND_OVERRIDES = 7002,
  NAVSIM_KIND_TERRAIN = 7003,
  NAVSIM_KIND_TERRAIN_FACTOR = 7004,
  NAVSIM_KIND_ROLE = 7005,
  NAVSIM_KIND_ROUTE = 7006,
  NAVSIM_KIND_ROOM = 7007,
  NAVSIM_KIND_PROP = 7008,
  NAVSIM_KIND_MAP = 7009,
  NAVSIM_KIND_BLUEPRINT_CELL = 7010,
  NAVSIM_KIND_PROP_MATCH = 7011,
  NAVSIM_KIND_LINK_LEG = 7012,
  NAVSIM_KIND_NPC_DESCRIPTION = 7013,
  NAVSIM_KIND_OUTCOME = 7014,
  NAVSIM_KIND_RUN_METRICS = 7015,
  NAVSIM_KIND_REPORT = 7016,
};

struct NavsimTerrainFactor {
  NavsimHead head;
  /// Required.
  char symbol;
  double speed_factor;
};
static inline NavsimTerrainFactor navsim_default_terrain_factor(void) {
  NavsimTerrainFactor value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_TERRAIN_FACTOR);
  value.symbol = '.';
  value.speed_factor = 1;
  return value;
}

struct NavsimRole {
  NavsimHead head;
  /// Required.
  const char* name;
  /// Its speed, over `base_speed`.
  double speed_factor;
  /// Body radius. In cells.
  bool has_radius;
  double radius;
  /// Its own speed factor on a map character; 0 is impassable.
  const NavsimTerrainFactor* terrain;
  size_t terrain_count;
  /// Every cell that `terrain` does not list is floor to it.
  bool flies;
  /// Who moves whom; by default 1, or see `crowd.mass_by_size`.
  bool has_mass;
  double mass;
  /// It collides only within its layer: `ground`, `air` if it flies, `none` or your own.
  const char* layer;
};
static inline NavsimRole navsim_default_role(void) {
  NavsimRole value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ROLE);
  value.speed_factor = 1;
  return value;
}

struct NavsimTerrain {
  NavsimHead head;
  /// Required. A printable ASCII character that is not built in.
  char symbol;
  /// Speed on it, over that on floor. At 0 only a role that lists it can use it.
  double speed_factor;
};
static inline NavsimTerrain navsim_default_terrain(void) {
  NavsimTerrain value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_TERRAIN);
  value.symbol = '~';
  value.speed_factor = 1;
  return value;
}

/// A map to build: its `rows`, or open floor of a `width` and `height`.
struct NavsimGridSetup {
  NavsimHead head;
  /// One character a cell: row after row, level after level.
  const char* const* rows;
  size_t rows_count;
  /// Of open floor, in place of `rows`.
  int32_t width;
  /// Of open floor, in place of `rows`.
  int32_t height;
  /// How many levels the rows make up.
  int32_t levels;
  /// Where nobody sprints.
  const NavsimArea* indoor;
  size_t indoor_count;
  /// Terrain of your own.
  const NavsimTerrain* legend;
  size_t legend_count;
};
static inline NavsimGridSetup navsim_default_grid_setup(void) {
  NavsimGridSetup value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_GRID_SETUP);
  value.levels = 1;
  return value;
}

struct NavsimProp {
  NavsimHead head;
  /// Required. What it is called. Several may share a name.
  const char* id;
  /// Required. Its north-west cell, counted from the room's.
  NavsimCell at;
  /// Width and depth, cut off at the room's edge. In cells.
  int32_t span[2];
  /// It blocks like a wall.
  bool solid;
};
static inline NavsimProp navsim_default_prop(void) {
  NavsimProp value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_PROP);
  value.span[0] = 1;
  value.span[1] = 1;
  value.solid = true;
  return value;
}

struct NavsimRoom {
  NavsimHead head;
  /// Required. Its name in commands, events and URLs.
  const char* id;
  /// Its name for people; by default made from the id.
  const char* name;
  /// Required. Where it lies on the map.
  NavsimArea area;
  /// Make its border wall, and the rest floor.
  bool walled;
  /// Cells of the border that become open doors.
  const NavsimCell* doors;
  size_t doors_count;
  /// Props are approached from this side; by default the middle.
  bool has_center;
  NavsimCell center;
  /// What stands in it.
  const NavsimProp* props;
  size_t props_count;
  /// Where `active` NPCs work.
  const NavsimCell* work;
  size_t work_count;
  /// Where `idle` NPCs get coffee.
  const NavsimCell* coffee;
  size_t coffee_count;
  /// Where `sleeping` NPCs sleep.
  const NavsimCell* sleep;
  size_t sleep_count;
};
static inline NavsimRoom navsim_default_room(void) {
  NavsimRoom value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ROOM);
  return value;
}

/// Put a door on a floor cell.
struct NavsimAddDoor {
  NavsimHead head;
  /// Required. Its name.
  const char* id;
  /// Required. Its cell.
  NavsimCell at;
  /// Closed and locked doors are solid.
  NavsimDoorState state;
  /// The key that unlocks it; with none, no NPC can.
  const char* key;
  /// The roles that may pass; by default all.
  const char* const* allow;
  size_t allow_count;
  /// NPCs shut it behind them.
  bool close_after;
};
static inline NavsimAddDoor navsim_default_add_door(void) {
  NavsimAddDoor value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ADD_DOOR);
  value.state = NAVSIM_DOOR_STATE_CLOSED;
  return value;
}

/// Join two cells by a ledge, a ladder or a teleporter.
struct NavsimAddLink {
  NavsimHead head;
  /// Required. Its name.
  const char* id;
  /// Required. One end.
  NavsimCell from;
  /// Required. The other end, on any level.
  NavsimCell to;
  /// How long a crossing takes; at least one tick.
  NavsimDuration time;
  /// It leads only from `from` to `to`.
  bool one_way;
  /// Whether it may be used.
  bool open;
  /// The roles that may use it; by default all.
  const char* const* allow;
  size_t allow_count;
};
static inline NavsimAddLink navsim_default_add_link(void) {
  NavsimAddLink value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ADD_LINK);
  value.open = true;
  return value;
}

struct NavsimRoute {
  NavsimHead head;
  /// Required. Its name.
  const char* id;
  /// Required. At least two, each in a straight walk of the last.
  const NavsimCell* points;
  size_t points_count;
};
static inline NavsimRoute navsim_default_route(void) {
  NavsimRoute value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ROUTE);
  return value;
}

/// Walk to a point.
struct NavsimGoTo {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. The goal.
  NavsimPoint to;
  /// Overrides `arrive_within`. In cells.
  bool has_within;
  double within;
  /// What to do on arrival.
  NavsimThen then;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
  /// The group's shape, centred on `to`. Overrides `orders.formation`.
  bool has_formation;
  NavsimFormation formation;
  /// Between the shape's slots; by default it suits the bodies. In cells.
  bool has_spacing;
  double spacing;
  /// Where the shape looks; by default the way that it came. In degrees.
  bool has_facing;
  double facing;
  /// The group keeps to the pace of its slowest.
  bool together;
};
static inline NavsimGoTo navsim_default_go_to(void) {
  NavsimGoTo value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_GO_TO);
  return value;
}

/// Walk a list of points.
struct NavsimPatrol {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. At least one point.
  const NavsimPoint* points;
  size_t points_count;
  /// What follows the last point.
  NavsimPatrolMode mode;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimPatrol navsim_default_patrol(void) {
  NavsimPatrol value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_PATROL);
  return value;
}

/// Follow an NPC, aiming where it will be.
struct NavsimChase {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. Whom to follow.
  NavsimNpcRef target;
  /// Overrides `orders.chase_within`. In cells.
  bool has_within;
  double within;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimChase navsim_default_chase(void) {
  NavsimChase value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_CHASE);
  return value;
}

/// Get a walking distance away from an NPC.
struct NavsimFlee {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. Whom to flee.
  NavsimNpcRef target;
  /// Overrides `orders.flee_distance`. In cells.
  bool has_distance;
  double distance;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimFlee navsim_default_flee(void) {
  NavsimFlee value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_FLEE);
  return value;
}

/// Walk to one seeded spot after another.
struct NavsimWander {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Where the spots lie; by default anywhere.
  bool has_area;
  NavsimArea area;
  /// Rest at each spot.
  NavsimDuration pause;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimWander navsim_default_wander(void) {
  NavsimWander value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_WANDER);
  return value;
}

/// Stand, and be moved by nobody.
struct NavsimHold {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimHold navsim_default_hold(void) {
  NavsimHold value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_HOLD);
  return value;
}

/// Move at a velocity, with no path, sliding along walls.
struct NavsimDrive {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. East and south, on level floor. In cells a second.
  double velocity[2];
  /// The highest layer drives; an equal one is replaced.
  int32_t priority;
  /// Lets the NPC sprint.
  NavsimUrgency urgency;
  /// Overrides the NPC's mover for this order.
  bool has_mover;
  NavsimMover mover;
  /// Echoed in the order's events.
  const char* label;
  /// Wait for the orders of equal priority, and do not replace them.
  bool queue;
};
static inline NavsimDrive navsim_default_drive(void) {
  NavsimDrive value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_DRIVE);
  return value;
}

/// Add an NPC, or a group.
struct NavsimSpawnNpc {
  NavsimHead head;
  /// Required. A positive integer.
  uint32_t id;
  /// Serves wherever the id does; not for a group.
  const char* name;
  /// Where it stands, unless it is placed by the seed.
  bool has_at;
  NavsimPoint at;
  /// Place this many by the seed, with ids counting up.
  bool has_count;
  int32_t count;
  /// Where to place them; by default the whole map.
  bool has_area;
  NavsimArea area;
  /// Sets its speed, body, ground and doors.
  const char* role;
  /// Slows it.
  NavsimMobility mobility;
  /// Replaces `base_speed` x role. In cells a second.
  bool has_speed;
  double speed;
  /// Body radius. In cells.
  bool has_radius;
  double radius;
  /// Where it looks at first: east is 0, north 90. In degrees.
  double facing;
  /// Added to its facing, to suit a model's forward axis. In degrees.
  double angle_offset;
  /// Overrides the `mover` setting.
  bool has_mover;
  NavsimMover mover;
  /// Last resort of a teleport; by default where it spawned.
  bool has_home;
  NavsimPoint home;
  /// Keys to locked doors.
  const char* const* keys;
  size_t keys_count;
  /// Squads that it belongs to.
  const char* const* tags;
  size_t tags_count;
  /// Talkers queue for it, and it must not see a teleport.
  bool player;
  /// It converses with players and pairs up with other talkers.
  bool talks;
  /// Its first order, without `npc`. The address of an order's head.
  const NavsimHead* order;
  /// The routine that it lives by when it has no order.
  NavsimNpcStatus status;
};
static inline NavsimSpawnNpc navsim_default_spawn_npc(void) {
  NavsimSpawnNpc value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SPAWN_NPC);
  value.role = "warrior";
  return value;
}

/// Add a bug, or a swarm.
struct NavsimSpawnBug {
  NavsimHead head;
  /// Required. A positive integer.
  uint32_t id;
  /// Its cell, unless it is placed by the seed.
  bool has_at;
  NavsimCell at;
  /// Place this many by the seed, with ids counting up.
  bool has_count;
  int32_t count;
  /// Where to place them; by default the whole map.
  bool has_area;
  NavsimArea area;
  /// Replaces the setting `bugs.step`.
  bool has_step;
  NavsimDuration step;
  /// Cells that it visits in turn.
  const NavsimCell* goals;
  size_t goals_count;
  /// Where it ends, and stays. No other bug may have the same.
  bool has_goal;
  NavsimCell goal;
  /// Where it leaves, in place of the world's exits.
  const NavsimCell* exits;
  size_t exits_count;
  /// As `"#rrggbb"`, or a name such as `red`. It is only shown.
  const char* colour;
};
static inline NavsimSpawnBug navsim_default_spawn_bug(void) {
  NavsimSpawnBug value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SPAWN_BUG);
  return value;
}

/// What a world is built from, as in a scenario file.
struct NavsimWorldSetup {
  NavsimHead head;
  /// Decides every random draw.
  uint64_t seed;
  /// How finely time is cut. In ticks a second.
  int32_t tick_rate;
  /// The defaults that `settings` changes.
  NavsimPreset preset;
  /// Changes, such as `path.cost=time`.
  const char* const* settings;
  size_t settings_count;
  /// Roles of your own, or changes to built-in ones, by name.
  const NavsimRole* roles;
  size_t roles_count;
  /// Required. The map.
  NavsimGridSetup grid;
  /// Named indoor rectangles with props in them.
  const NavsimRoom* rooms;
  size_t rooms_count;
  /// The doors at the start.
  const NavsimAddDoor* doors;
  size_t doors_count;
  /// The ledges, ladders and teleporters at the start.
  const NavsimAddLink* links;
  size_t links_count;
  /// Stored ways that a partial path may join.
  const NavsimRoute* routes;
  size_t routes_count;
  /// Where bugs leave: floor cells, or cells of the row south of the map.
  const NavsimCell* exits;
  size_t exits_count;
  /// The NPCs at the start.
  const NavsimSpawnNpc* npcs;
  size_t npcs_count;
  /// The bugs at the start.
  const NavsimSpawnBug* bugs;
  size_t bugs_count;
};
static inline NavsimWorldSetup navsim_default_world_setup(void) {
  NavsimWorldSetup value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_WORLD_SETUP);
  value.tick_rate = 60;
  value.grid = navsim_default_grid_setup();
  return value;
}

/// Changes to a scenario, as `--seed` and `--set` make them.
struct NavsimOverrides {
  NavsimHead head;
  /// Replaces the scenario's.
  bool has_seed;
  uint64_t seed;
  /// Changes, such as `path.cost=time`.
  const char* const* settings;
  size_t settings_count;
};
static inline NavsimOverrides navsim_default_overrides(void) {
  NavsimOverrides value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_OVERRIDES);
  return value;
}

struct NavsimMap {
  NavsimHead head;
  int32_t width;
  int32_t height;
  int32_t levels;
  /// One character a cell: row after row, level after level.
  const char* cells;
  /// Where nobody sprints.
  const NavsimArea* indoor;
  size_t indoor_count;
  /// Terrain of your own, by its character.
  const NavsimTerrain* legend;
  size_t legend_count;
};

struct NavsimBlueprintCell {
  NavsimHead head;
  /// Required.
  int32_t x;
  /// Required.
  int32_t z;
};

struct NavsimPropMatch {
  NavsimHead head;
  const char* name;
  NavsimZone zone;
};

struct NavsimLinkLeg {
  NavsimHead head;
  /// It leads from the point with this index to the next.
  int32_t leg;
  /// Its id. Stairs have none. It may be null.
  const char* link;
};

/// What is known of one NPC.
struct NavsimNpcDescription {
  NavsimHead head;
  uint32_t id;
  const char* name;
  const char* role;
  const char* const* tags;
  size_t tags_count;
  const char* const* keys;
  size_t keys_count;
  bool player;
  NavsimPoint pos;
  /// In cells.
  double radius;
  /// In degrees: east is 0, north 90.
  double facing;
  NavsimActivity activity;
  NavsimPathStatus path_status;
  /// Where its order is taking it.
  bool has_goal;
  NavsimPoint goal;
  /// The corners that it still has ahead of it.
  const NavsimPoint* path;
  size_t path_count;
  /// The id of the room that it is in; empty outside.
  const char* room;
};

/// How one of a scenario's expectations came out.
struct NavsimOutcome {
  NavsimHead head;
  /// As YAML.
  const char* expect;
  NavsimStanding standing;
  /// When it failed.
  bool has_tick;
  int64_t tick;
  /// What happened instead.
  const char* detail;
};

/// How well the NPCs moved. One that had nothing to measure is absent.
struct NavsimRunMetrics {
  NavsimHead head;
  /// Orders that should end and have not, one for each NPC.
  bool has_orders_open;
  double orders_open;
  /// Orders that ended in `gave_up`, one for each NPC.
  bool has_orders_gave_up;
  double orders_gave_up;
  /// The orders that are open or gave up, over those and the ones that arrived.
  bool has_unfinished;
  double unfinished;
  /// A walk's time over the time that it would take alone: the median.
  bool has_delay_p50;
  double delay_p50;
  /// The delay that 95% of the walks stay within.
  bool has_delay_p95;
  double delay_p95;
  /// The distance walked over the distance that it would be alone.
  bool has_detour;
  double detour;
  /// How deep a walker is in another body, of their summed radii, on average.
  bool has_overlap;
  double overlap;
  /// How often a walker reverses its direction.
  bool has_turn_backs;
  double turn_backs;
  /// Time in recovery, or at under a tenth of the walker's speed.
  bool has_time_stuck;
  double time_stuck;
  /// Walks that arrived, over the time in which any was under way.
  bool has_throughput;
  double throughput;
};

/// The result of running a scenario to its end.
struct NavsimReport {
  NavsimHead head;
  /// No expectation failed, and a flight recording played as the game saw it.
  bool ok;
  /// That of the last tick, as 16 hex digits.
  const char* digest;
  const NavsimOutcome* expectations;
  size_t expectations_count;
  NavsimRunMetrics metrics;
};

/// End orders and brake.
struct NavsimStop {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// End only this layer.
  bool has_priority;
  int32_t priority;
};
static inline NavsimStop navsim_default_stop(void) {
  NavsimStop value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_STOP);
  return value;
}

/// Search again at once.
struct NavsimReplan {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
};
static inline NavsimReplan navsim_default_replan(void) {
  NavsimReplan value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REPLAN);
  return value;
}

/// End a talker's conversation, or a player's current one.
struct NavsimEndConversation {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
};
static inline NavsimEndConversation navsim_default_end_conversation(void) {
  NavsimEndConversation value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_END_CONVERSATION);
  return value;
}

/// Fix the facing; with no field, look ahead again.
struct NavsimLookAt {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// A point to face.
  bool has_point;
  NavsimPoint point;
  /// An NPC to keep facing.
  bool has_target;
  NavsimNpcRef target;
  /// A direction to face. In degrees.
  bool has_angle;
  double angle;
};
static inline NavsimLookAt navsim_default_look_at(void) {
  NavsimLookAt value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_LOOK_AT);
  return value;
}

/// Change an NPC.
struct NavsimSet {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Sets all that a role does but the radius. It may be null.
  const char* role;
  /// Slows it.
  bool has_mobility;
  NavsimMobility mobility;
  /// Replaces `base_speed` x role; under zero is zero. In cells a second.
  bool has_speed;
  double speed;
  /// 0 crouches, 1 stands.
  bool has_pose;
  double pose;
  /// How it follows its path.
  bool has_mover;
  NavsimMover mover;
  /// An inactive NPC is skipped and is not solid.
  bool has_active;
  bool active;
  /// Replaces its keys.
  bool has_keys;
  const char* const* keys;
  size_t keys_count;
  /// Its routine. A change cancels a `navigate`.
  bool has_status;
  NavsimNpcStatus status;
};
static inline NavsimSet navsim_default_set(void) {
  NavsimSet value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET);
  return value;
}

/// Take NPCs or a bug out of the world.
struct NavsimRemove {
  NavsimHead head;
  /// Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// A bug's id.
  bool has_bug;
  uint32_t bug;
};
static inline NavsimRemove navsim_default_remove(void) {
  NavsimRemove value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REMOVE);
  return value;
}

/// Put an NPC somewhere else; its orders go on.
struct NavsimTeleport {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. Where its body fits.
  NavsimPoint to;
};
static inline NavsimTeleport navsim_default_teleport(void) {
  NavsimTeleport value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_TELEPORT);
  return value;
}

/// Change a cell, or an area.
struct NavsimSetCell {
  NavsimHead head;
  /// One cell.
  bool has_at;
  NavsimCell at;
  /// A rectangle, in place of `at`.
  bool has_area;
  NavsimArea area;
  /// Required. A map character.
  char cell;
  /// Move aside the NPCs that it would bury.
  bool displace;
};
static inline NavsimSetCell navsim_default_set_cell(void) {
  NavsimSetCell value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_CELL);
  value.cell = '.';
  return value;
}

/// Replace the bugs' exits.
struct NavsimSetExits {
  NavsimHead head;
  /// Required. Floor cells, or cells of the row south of the map.
  const NavsimCell* exits;
  size_t exits_count;
};
static inline NavsimSetExits navsim_default_set_exits(void) {
  NavsimSetExits value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_EXITS);
  return value;
}

/// Open, close or lock a door. It waits to shut while a body is in it.
struct NavsimSetDoor {
  NavsimHead head;
  /// Required. Its id.
  const char* door;
  /// Required. The new state.
  NavsimDoorState state;
};
static inline NavsimSetDoor navsim_default_set_door(void) {
  NavsimSetDoor value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_DOOR);
  return value;
}

/// Take a door away.
struct NavsimRemoveDoor {
  NavsimHead head;
  /// Required. Its id.
  const char* door;
};
static inline NavsimRemoveDoor navsim_default_remove_door(void) {
  NavsimRemoveDoor value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REMOVE_DOOR);
  return value;
}

/// Give a bug a path.
struct NavsimSetBugPath {
  NavsimHead head;
  /// Required. A bug's id.
  uint32_t bug;
  /// Required. Connected cells, the first beside the bug.
  const NavsimCell* path;
  size_t path_count;
};
static inline NavsimSetBugPath navsim_default_set_bug_path(void) {
  NavsimSetBugPath value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_BUG_PATH);
  return value;
}

/// Step a bug along its path.
struct NavsimStepBug {
  NavsimHead head;
  /// Required. A bug's id.
  uint32_t bug;
  /// Required. Toward its next cell.
  NavsimDirection direction;
};
static inline NavsimStepBug navsim_default_step_bug(void) {
  NavsimStepBug value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_STEP_BUG);
  return value;
}

/// Go to a prop or a place that is named in plain words.
struct NavsimNavigate {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. Such as "the desk on the west wall".
  const char* target;
  /// Where to look, unless the target names a room; by default the NPC's. It may be null.
  const char* room;
  /// What the target may be. A position is the room's "x, y".
  NavsimTargetType target_type;
};
static inline NavsimNavigate navsim_default_navigate(void) {
  NavsimNavigate value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_NAVIGATE);
  return value;
}

/// Cancel a `navigate`, if there is one.
struct NavsimStopNavigation {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
};
static inline NavsimStopNavigation navsim_default_stop_navigation(void) {
  NavsimStopNavigation value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_STOP_NAVIGATION);
  return value;
}

/// Speak. With `rooms.follow_mentions`, go to a prop that is named.
struct NavsimSay {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. What it says.
  const char* text;
};
static inline NavsimSay navsim_default_say(void) {
  NavsimSay value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SAY);
  return value;
}

/// Put a prop in a room.
struct NavsimAddProp {
  NavsimHead head;
  /// Required. Its id.
  const char* room;
  /// Required. What it is called. Several may share a name.
  const char* prop;
  /// Required. Its north-west cell, counted from the room's.
  NavsimCell at;
  /// Width and depth, cut off at the room's edge. In cells.
  int32_t span[2];
  /// It blocks like a wall.
  bool solid;
};
static inline NavsimAddProp navsim_default_add_prop(void) {
  NavsimAddProp value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_ADD_PROP);
  value.span[0] = 1;
  value.span[1] = 1;
  value.solid = true;
  return value;
}

/// Take a prop away.
struct NavsimRemoveProp {
  NavsimHead head;
  /// Required. Its id.
  const char* room;
  /// Required. Its id; of several, with an index, as in `desk-2`.
  const char* prop;
};
static inline NavsimRemoveProp navsim_default_remove_prop(void) {
  NavsimRemoveProp value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REMOVE_PROP);
  return value;
}

/// Knock an NPC back; its orders go on afterward.
struct NavsimPush {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
  /// Required. East and south. In cells a second.
  double velocity[2];
  /// Required. How long it lasts.
  NavsimDuration time;
};
static inline NavsimPush navsim_default_push(void) {
  NavsimPush value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_PUSH);
  value.time.count = 1;
  return value;
}

/// Open or close a link. Whoever is on it gets across.
struct NavsimSetLink {
  NavsimHead head;
  /// Required. Its id.
  const char* link;
  /// Required. Whether it may be used.
  bool open;
};
static inline NavsimSetLink navsim_default_set_link(void) {
  NavsimSetLink value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_LINK);
  value.open = true;
  return value;
}

/// Take a link away.
struct NavsimRemoveLink {
  NavsimHead head;
  /// Required. Its id.
  const char* link;
};
static inline NavsimRemoveLink navsim_default_remove_link(void) {
  NavsimRemoveLink value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REMOVE_LINK);
  return value;
}

/// Replace a bug's goals and exits.
struct NavsimSetBugGoals {
  NavsimHead head;
  /// Required. A bug's id.
  uint32_t bug;
  /// Add to the `goals` that it has left. Its `goal` or exits stay, unless new ones are given.
  bool queue;
  /// Cells that it visits in turn.
  const NavsimCell* goals;
  size_t goals_count;
  /// Where it ends, and stays. No other bug may have the same.
  bool has_goal;
  NavsimCell goal;
  /// Where it leaves, in place of the world's exits.
  const NavsimCell* exits;
  size_t exits_count;
};
static inline NavsimSetBugGoals navsim_default_set_bug_goals(void) {
  NavsimSetBugGoals value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_SET_BUG_GOALS);
  return value;
}

/// A search ended, whatever its status. `label` is the order's.
struct NavsimPathFound {
  NavsimHead head;
  uint32_t npc;
  NavsimCell from;
  NavsimCell to;
  NavsimPathStatus status;
  double cost;
  const NavsimCell* waypoints;
  size_t waypoints_count;
  int64_t expanded;
  const char* label;
};

/// A `go_to`, a `flee` or a `once` patrol is done.
struct NavsimArrived {
  NavsimHead head;
  uint32_t npc;
  const char* label;
};

/// An NPC arrived with `then: leave`, and is gone.
struct NavsimLeft {
  NavsimHead head;
  uint32_t npc;
  const char* label;
};

/// An order ended undone.
struct NavsimGaveUp {
  NavsimHead head;
  uint32_t npc;
  NavsimGiveUpReason reason;
  const char* label;
};

/// A step of recovery. `attempt` counts the steps since progress stopped; `goal` is an offset goal.
struct NavsimStuck {
  NavsimHead head;
  uint32_t npc;
  NavsimStuckAction action;
  int32_t attempt;
  NavsimPoint at;
  bool has_goal;
  NavsimPoint goal;
  const char* label;
};

/// Recovery or a command put an NPC somewhere else.
struct NavsimTeleported {
  NavsimHead head;
  uint32_t npc;
  NavsimPoint from;
  NavsimPoint to;
};

/// `npc` began to make way for `other` in a passage.
struct NavsimYielded {
  NavsimHead head;
  uint32_t npc;
  uint32_t other;
};

/// A door was unlocked. There is no `npc` if a command did it.
struct NavsimDoorUnlocked {
  NavsimHead head;
  const char* door;
  bool has_npc;
  uint32_t npc;
};

/// A door opened. There is no `npc` if a command did it.
struct NavsimDoorOpened {
  NavsimHead head;
  const char* door;
  bool has_npc;
  uint32_t npc;
};

/// A door shut. There is no `npc` if a command did it.
struct NavsimDoorClosed {
  NavsimHead head;
  const char* door;
  bool has_npc;
  uint32_t npc;
};

/// The talker `npc` joined the queue of the player `other`.
struct NavsimConversationQueued {
  NavsimHead head;
  uint32_t npc;
  uint32_t other;
};

/// The talker `npc` began to speak with the player `other`.
struct NavsimConversationStarted {
  NavsimHead head;
  uint32_t npc;
  uint32_t other;
};

/// The talker `npc` is done with the player `other`.
struct NavsimConversationEnded {
  NavsimHead head;
  uint32_t npc;
  uint32_t other;
};

/// Two idle talkers paired up; `npc` has the lower id.
struct NavsimAmbientPair {
  NavsimHead head;
  uint32_t npc;
  uint32_t other;
};

/// A bug has spawned, has no path, or was refused a step.
struct NavsimBugPathNeeded {
  NavsimHead head;
  uint32_t bug;
};

/// A bug stepped to its next cell.
struct NavsimBugAdvanced {
  NavsimHead head;
  uint32_t bug;
  NavsimCell from;
  NavsimCell to;
};

/// A bug reached an exit, and is gone.
struct NavsimBugExited {
  NavsimHead head;
  uint32_t bug;
  NavsimCell at;
};

/// The world refused a command. `command` is its `do`; `message` may be reworded in any release.
struct NavsimCommandRejected {
  NavsimHead head;
  const char* command;
  NavsimRejection reason;
  const char* message;
};

/// A target was found. For a place, `prop_id` is `door`, `center`, `corner`, `position` or a zone.
struct NavsimBotNavigate {
  NavsimHead head;
  uint32_t npc;
  const char* session_key;
  const char* room_id;
  NavsimBlueprintCell target_grid;
  const char* prop_id;
  int32_t prop_grid[2];
  const char* prop_name;
  NavsimZone zone;
  bool already_there;
  bool has_matches;
  const NavsimPropMatch* matches;
  size_t matches_count;
};

/// An NPC reached its target. `interaction` is `none` if it was already there.
struct NavsimBotNavigateArrived {
  NavsimHead head;
  uint32_t npc;
  const char* session_key;
  const char* room_id;
  const char* prop_id;
  const char* prop_name;
  NavsimInteraction interaction;
};

/// A visit was called off.
struct NavsimBotNavigateCancel {
  NavsimHead head;
  uint32_t npc;
  const char* session_key;
  const char* room_id;
  NavsimCancelReason reason;
};

/// A target was not found, was ambiguous, or cannot be reached.
struct NavsimBotNavigateFailed {
  NavsimHead head;
  uint32_t npc;
  const char* session_key;
  const char* room_id;
  NavsimNavigateError error;
  const char* message;
  const char* const* available_props;
  size_t available_props_count;
  const NavsimPropMatch* matches;
  size_t matches_count;
};

/// An NPC spoke, by `say`.
struct NavsimSaid {
  NavsimHead head;
  uint32_t npc;
  const char* text;
};

/// An NPC began to cross a link. It stays at this end until `link_left`.
struct NavsimLinkEntered {
  NavsimHead head;
  uint32_t npc;
  const char* link;
};

/// An NPC came off a link. `to` is `from` if it did not get across.
struct NavsimLinkLeft {
  NavsimHead head;
  uint32_t npc;
  const char* link;
  NavsimPoint from;
  NavsimPoint to;
};

/// An NPC was put aside, as it could no longer stand where it was.
struct NavsimDisplaced {
  NavsimHead head;
  uint32_t npc;
  NavsimPoint from;
  NavsimPoint to;
};

/// With `path.go_near`: the `arrived` that follows is only near a goal that the NPC could not reach.
struct NavsimFellShort {
  NavsimHead head;
  uint32_t npc;
  const char* label;
};

/// A bug reached the next of its `goals`, or first reached its `goal`.
struct NavsimBugArrived {
  NavsimHead head;
  uint32_t bug;
  NavsimCell at;
  /// Those that it has yet to reach, counting its `goal`.
  int32_t goals_left;
};

/// The cooperative planner cannot get a bug to its goal or exit. It keeps trying.
struct NavsimBugStuck {
  NavsimHead head;
  uint32_t bug;
  /// Whether walls and doors are in the way, or other bugs.
  NavsimBugStuckReason reason;
  /// Absent if it heads for an exit.
  bool has_goal;
  NavsimCell goal;
};

struct NavsimRaycastAnswer {
  NavsimHead head;
  /// Whether something is in the way.
  bool hit;
  /// Where the centre stops: at the first touch, or at `to`.
  NavsimPoint at;
  /// The cell that was hit.
  bool has_cell;
  NavsimCell cell;
  /// Of length 1, away from that cell; zero if the ray starts inside it.
  bool has_normal;
  double normal[2];
};

struct NavsimWalkAnswer {
  NavsimHead head;
  /// `partial` if the node budget ran out; `invalid` if there is no way.
  NavsimPathStatus status;
  /// That of the search, as in `path_found`.
  double cost;
  /// The line, from its start.
  const NavsimPoint* points;
  size_t points_count;
  /// The legs that are links or stairs, and the ids of the links.
  const NavsimLinkLeg* links;
  size_t links_count;
};

struct NavsimReachableAnswer {
  NavsimHead head;
  /// The cheapest first; then by level, row and column.
  const NavsimCell* cells;
  size_t cells_count;
  /// The cost of each.
  const double* costs;
  size_t costs_count;
};

struct NavsimNearestAnswer {
  NavsimHead head;
  /// Absent if the body fits nowhere near `from`.
  bool has_cell;
  NavsimCell cell;
  /// Where its centre is when it stands there.
  bool has_at;
  NavsimPoint at;
};

struct NavsimBuildAnswer {
  NavsimHead head;
  /// Whether the walls may go there.
  bool ok;
  /// Why not.
  bool has_reason;
  NavsimBuildFault reason;
  /// That of the door, the bug or the start that the reason is about.
  bool has_cell;
  NavsimCell cell;
  /// The bug that it is about: of several, the one with the lowest id.
  bool has_bug;
  uint32_t bug;
  /// Those in the way, for whom `set_cell` needs `displace`.
  const uint32_t* npcs;
  size_t npcs_count;
};

struct NavsimAgentsAnswer {
  NavsimHead head;
  /// In id order.
  const uint32_t* npcs;
  size_t npcs_count;
  /// In id order.
  const uint32_t* bugs;
  size_t bugs_count;
};

struct NavsimNpcsAnswer {
  NavsimHead head;
  /// In id order.
  const NavsimNpcDescription* npcs;
  size_t npcs_count;
};

struct NavsimLevelAnswer {
  NavsimHead head;
  /// A solid prop is wall.
  NavsimMap grid;
  /// Each in its present state.
  const NavsimAddDoor* doors;
  size_t doors_count;
  /// Each in its present state.
  const NavsimAddLink* links;
  size_t links_count;
  const NavsimCell* exits;
  size_t exits_count;
  const NavsimRoom* rooms;
  size_t rooms_count;
};

/// Sweep a disc along a straight line, up to the first obstacle.
struct NavsimRaycastQuery {
  NavsimHead head;
  /// Required. On the map.
  NavsimPoint from;
  /// Required. On the same level.
  NavsimPoint to;
  /// All that stops a body stops a `walk`; only walls and shut doors a `shot`.
  NavsimRayKind kind;
  /// Decides the ground and the doors.
  const char* role;
  /// By default the role's for a `walk`, and 0 for a `shot`. In cells.
  bool has_radius;
  double radius;
};
static inline NavsimRaycastQuery navsim_default_raycast_query(void) {
  NavsimRaycastQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_RAYCAST_QUERY);
  value.role = "warrior";
  return value;
}

/// The line that an NPC would walk, if nobody were in its way.
struct NavsimWalkQuery {
  NavsimHead head;
  /// Required. On the map.
  NavsimPoint from;
  /// Required. On the map.
  NavsimPoint to;
  /// Smooth it as the `mover` setting does. If not, it is the search's.
  bool smooth;
  /// Decides the ground, the doors and the speed.
  const char* role;
  /// By default the role's. In cells.
  bool has_radius;
  double radius;
  /// For locked doors.
  const char* const* keys;
  size_t keys_count;
};
static inline NavsimWalkQuery navsim_default_walk_query(void) {
  NavsimWalkQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_WALK_QUERY);
  value.smooth = true;
  value.role = "warrior";
  return value;
}

/// The cells that an NPC can get to, for at most a cost.
struct NavsimReachableQuery {
  NavsimHead head;
  /// Required. On the map.
  NavsimPoint from;
  /// Required. As a path's: by time, if the role or the settings plan by time. In cells of floor.
  double cost;
  /// Decides the ground, the doors and the speed.
  const char* role;
  /// By default the role's. In cells.
  bool has_radius;
  double radius;
  /// For locked doors.
  const char* const* keys;
  size_t keys_count;
};
static inline NavsimReachableQuery navsim_default_reachable_query(void) {
  NavsimReachableQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_REACHABLE_QUERY);
  value.role = "warrior";
  return value;
}

/// Of the cells that an NPC can get to, the nearest to a point.
struct NavsimNearestQuery {
  NavsimHead head;
  /// Required. On the map.
  NavsimPoint from;
  /// Required. It may be off the map.
  NavsimPoint to;
  /// Decides the ground, the doors and the speed.
  const char* role;
  /// By default the role's. In cells.
  bool has_radius;
  double radius;
  /// For locked doors.
  const char* const* keys;
  size_t keys_count;
};
static inline NavsimNearestQuery navsim_default_nearest_query(void) {
  NavsimNearestQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_NEAREST_QUERY);
  value.role = "warrior";
  return value;
}

/// Whether walls on an area would leave a way to the exits.
struct NavsimBuildQuery {
  NavsimHead head;
  /// Required. Where the walls would go.
  NavsimArea area;
  /// The starts, such as spawn points, which need a way as the bugs do.
  const NavsimCell* from;
  size_t from_count;
  /// The starts are those of NPCs of this role, and not of bugs. It may be null.
  const char* role;
  /// With `role`; by default the role's. In cells.
  bool has_radius;
  double radius;
  /// With `role`, for locked doors.
  const char* const* keys;
  size_t keys_count;
  /// Those that the starts need a way to; by default the world's.
  const NavsimCell* exits;
  size_t exits_count;
};
static inline NavsimBuildQuery navsim_default_build_query(void) {
  NavsimBuildQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_BUILD_QUERY);
  return value;
}

/// The bugs and the active NPCs within a circle.
struct NavsimCircleQuery {
  NavsimHead head;
  /// Required. Its centre.
  NavsimPoint at;
  /// Required. The rim counts. In cells.
  double radius;
  /// Only the NPCs with this tag. It may be null.
  const char* tag;
  /// Only the NPCs of this role. It may be null.
  const char* role;
  /// Only those in this layer. Bugs are in `ground`. It may be null.
  const char* layer;
  /// Any part of the body counts, and not only its centre.
  bool touching;
};
static inline NavsimCircleQuery navsim_default_circle_query(void) {
  NavsimCircleQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_CIRCLE_QUERY);
  return value;
}

/// The bugs and the active NPCs within a box.
struct NavsimBoxQuery {
  NavsimHead head;
  /// Required. Any corner. The edges count.
  NavsimPoint from;
  /// Required. The opposite corner, on the same level.
  NavsimPoint to;
  /// Only the NPCs with this tag. It may be null.
  const char* tag;
  /// Only the NPCs of this role. It may be null.
  const char* role;
  /// Only those in this layer. Bugs are in `ground`. It may be null.
  const char* layer;
  /// Any part of the body counts, and not only its centre.
  bool touching;
};
static inline NavsimBoxQuery navsim_default_box_query(void) {
  NavsimBoxQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_BOX_QUERY);
  return value;
}

/// The NPCs that these ids, names and tags stand for.
struct NavsimNpcsQuery {
  NavsimHead head;
  /// Required. Ids, names or tags.
  const NavsimNpcRef* npc;
  size_t npc_count;
};
static inline NavsimNpcsQuery navsim_default_npcs_query(void) {
  NavsimNpcsQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_NPCS_QUERY);
  return value;
}

/// The cells, doors, links, exits and rooms as they are now.
struct NavsimLevelQuery {
  NavsimHead head;
};
static inline NavsimLevelQuery navsim_default_level_query(void) {
  NavsimLevelQuery value;
  navsim_blank(&value, sizeof value, NAVSIM_KIND_LEVEL_QUERY);
  return value;
}

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*,readability-*,performance-enum-size,bugprone-multi-level-*)
#endif
