# A picture as a map: black is rock, and blue is water to wade through.
ticks: 14s
grid:
  file: cave.png
  legend: {"~": {speed_factor: 0.3}}
  cells:
    - {colour: "#000000", cell: "#"}
    - {colour: "#3060ff", cell: "~"}
npcs:
  - {id: 1, at: [1, 1], order: {do: go_to, to: [22, 5]}}
expect:
  - {event: arrived, npc: 1}
  - {event: stuck, count: 0}
