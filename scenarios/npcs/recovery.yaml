# Four lanes, each with a snag that the planner does not know of. A player can see the last one.
ticks: 20s
grid:
  rows: |
    ....._........................
    ##############################
    .....=........................
    ##############################
    .....!........................
    ##############################
    .....!........................
npcs:
  - {id: 1, name: vaulter, at: [0, 0], order: {do: go_to, to: [12, 0]}}
  - {id: 2, name: jumper, at: [0, 2], order: {do: go_to, to: [12, 2]}}
  - {id: 3, name: unseen, at: [0, 4], order: {do: go_to, to: [12, 4]}}
  - {id: 4, name: watched, at: [0, 6], order: {do: go_to, to: [12, 6]}}
  - {id: 5, at: [29, 6], player: true}
expect:
  - {event: stuck, npc: vaulter, count: 1}
  - {event: stuck, npc: jumper, count: 2}
  - {event: teleported, npc: unseen, count: 1}
  - {event: teleported, npc: watched, count: 0}
  - {event: gave_up, npc: watched, reason: stuck}
  - {event: arrived, count: 3}
