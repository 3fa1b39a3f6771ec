# A Tiled map: its layers become cells, and its named objects say where the NPCs go.
ticks: 12s
grid:
  file: farm.tmx
  cells:
    - {class: mud, cell: ","}
    - {layer: Walls, cell: "#"}
    - {layer: Obstacles, cell: "#"}
npcs:
  - {id: 1, name: farmer, at: Bed, order: {do: go_to, to: Well}}
  - {id: 10, count: 3, area: Pen, order: {do: wander, area: Pen}}
expect:
  - {event: arrived, npc: farmer}
  - {npc: farmer, near: Well}
