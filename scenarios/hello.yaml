# The scenario from the README.
ticks: 8s
grid:
  rows: |
    ......#.....
    ..,,........
    ......#.....
npcs:
  - {id: 1, name: guard, at: [0, 0], order: {do: go_to, to: [11, 2]}}
expect: [{event: arrived, npc: guard, by: 5s}]
