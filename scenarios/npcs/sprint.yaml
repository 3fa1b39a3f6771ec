# An urgent courier sprints the straights, walks the corner and the barn, and runs out of breath.
ticks: 25s
grid:
  scale: 2
  rows: |
    ........................................
    #######################################.
    ........................................
  indoor: [[40, 4, 49, 5]]
npcs:
  - {id: 1, name: courier, at: [30, 0], order: {do: go_to, to: [20, 5], urgency: high}}
  - {id: 2, name: sneak, at: [0, 0], order: {do: go_to, to: [20, 0]}}
commands:
  - {do: set, npc: sneak, pose: 0}
expect:
  - {npc: courier, tick: 3s, sprinting: true}
  - {npc: courier, tick: 8.5s, sprinting: false}
  - {npc: courier, tick: 11.5s, sprinting: true}
  - {npc: courier, tick: 16s, sprinting: false}
  - {npc: courier, tick: 22s, sprinting: true}
  - {npc: courier, near: [20, 5], within: 0.1}
  - {event: arrived, npc: courier}
  - {event: arrived, npc: sneak, after: 11s}
  - {npc: sneak, sprinting: false, always: true}
