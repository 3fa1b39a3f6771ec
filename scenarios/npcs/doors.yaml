# The guard has the key and takes the gate; the thief has none and goes round; the child may not use either.
ticks: 16s
grid:
  rows: |
    .......#.......
    ...............
    .......#.......
    .......#.......
    .......#.......
    ...............
doors:
  - {id: gate, at: [7, 1], state: locked, key: brass, allow: [warrior], close_after: true}
  - {id: postern, at: [7, 5], allow: [warrior, scout]}
npcs:
  - {id: 1, name: guard, at: [0, 1], keys: [brass], order: {do: go_to, to: [14, 1]}}
  - {id: 2, name: thief, at: [0, 3], role: scout, order: {do: go_to, to: [12, 3]}}
  - {id: 3, name: child, at: [0, 5], role: child, order: {do: go_to, to: [14, 5]}}
commands:
  - {tick: 8s, do: remove_door, door: postern}
  - {tick: 8s, do: go_to, npc: child, to: [9, 5]}
expect:
  - {event: door_unlocked, door: gate, npc: guard}
  - {event: door_closed, door: gate, npc: guard}
  - {event: door_opened, door: postern, npc: thief}
  - {event: gave_up, npc: child, reason: unreachable, by: 1}
  - {event: arrived, count: 3}
