# A guard on patrol is called away to run down a thief, and then takes up the round where it left off.
ticks: 24s
grid:
  rows: |
    ..............................
    ..............................
    ....#####.....................
    ....#####.........###.........
    ..................###.........
    ..............................
    ..............................
    ..............................
npcs:
  - {id: 1, name: guard, at: [2, 1], order: {do: patrol, points: [[10, 1], [10, 5], [2, 5], [2, 1]]}}
  - {id: 2, name: thief, at: [14, 7], role: merchant}
  - {id: 3, name: hen, at: [15, 1], role: farmer}
commands:
  - {tick: 3s, do: go_to, npc: thief, to: [29, 0]}
  - {tick: 3s, do: chase, npc: guard, target: thief, within: 1.5, priority: 5, urgency: high, label: alarm}
  - {tick: 4s, do: flee, npc: hen, target: guard, distance: 8}
  - {tick: 12s, do: remove, npc: thief}
expect:
  - {npc: guard, tick: 4s, activity: chasing}
  - {npc: guard, tick: 11s, near: [29, 0], within: 1.8}
  - {event: gave_up, npc: guard, reason: target_lost, label: alarm}
  - {event: arrived, npc: hen}
  - {npc: guard, activity: patrolling, near: [6, 3], within: 5.5}
