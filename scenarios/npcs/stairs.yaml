# The way to the other side of the wall leads up one flight of stairs and down another.
ticks: 12s
grid:
  levels:
    - [".H.#...", "...#...", "...#.H."]
    - [".H.....", "..###..", ".....H."]
npcs:
  - {id: 1, at: [0, 2], order: {do: go_to, to: [4, 0]}}
  - {id: 2, at: [6, 0], role: merchant, order: {do: go_to, to: [0, 2, 1]}}
expect:
  - {npc: 1, tick: 2s, pos.z: 1}
  - {npc: 1, near: [4, 0, 0]}
  - {npc: 2, near: [0, 2, 1]}
  - {event: teleported, count: 0}
