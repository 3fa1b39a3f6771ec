# A raid across a river, with what a strategy game needs. The raiders take a ladder over the cliff and form a
# line. The garrison holds the bridge, is knocked about, and makes room for a tower.
preset: rts
seed: 3
tick_rate: 20
ticks: 50s
roles:
  knight: {speed_factor: 1.4, terrain: {",": 0.3}, mass: 2}
  ogre: {speed_factor: 0.8, radius: 1}
  boat: {terrain: {"~": 1.2, ".": 0, ",": 0, "R": 0}}
  hawk: {speed_factor: 1.6, flies: true, radius: 0.4}
grid:
  rows: |
    ..............#.........~~~~~...................
    ..............#.........~~~~~...................
    ..............#.........~~~~~...................
    ..............#...,,,...~~~~~...................
    ..............#..,,,,,..~~~~~...................
    ..............#..,,,,,..~~~~~...................
    ..............#...,,,...~~~~~...................
    ..............#.........~~~~~...................
    ..............#.........~~~~~...................
    ..............#RRRRRRRRRRRRRRRRRR...............
    ..............#RRRRRRRRRRRRRRRRRR...............
    ..............#RRRRRRRRRRRRRRRRRR...............
    ..............#RRRRRRRRRRRRRRRRRR...............
    ..............#.........~~~~~...................
    ..............#.........~~~~~~..................
    ..............#.........~~~~~~~.......##........
    ..............#..........~~~~~~~......##........
    ..............#...........~~~~~~~...............
    ..............#............~~~~~~~..............
    ..............#.............~~~~~~..............
    ..............#.............~~~~~~..............
    ..............#.............~~~~~~..............
  legend: {"~": {speed_factor: 0}, R: {speed_factor: 1.3}}
links:
  - {id: ladder, from: [12, 10], to: [16, 10], time: 0.4s, allow: [warrior, knight, ogre]}
  - {id: portal, from: [44, 19], to: [3, 19], one_way: true, open: false}
npcs:
  - {id: 1, count: 8, area: [0, 5, 6, 15], tags: [raiders, foot]}
  - {id: 11, count: 3, area: [0, 5, 6, 15], role: knight, tags: [raiders]}
  - {id: 15, name: ogre, at: [8.5, 3.5], role: ogre, tags: [raiders]}
  - {id: 16, count: 2, area: [0, 0, 6, 3], role: hawk, tags: [raiders]}
  - {id: 20, name: ferry, at: [26, 13], role: boat}
  - {id: 30, name: sentry, at: [31, 10], order: {do: hold}}
  - {id: 31, count: 9, area: [34, 2, 37, 5], tags: [garrison]}
  - {id: 40, name: lookout, at: [34, 11]}
  - {id: 41, name: hero, at: [44, 12], order: {do: drive, velocity: [-2, 1.5]}}
  - {id: 42, name: mason, at: [36, 4]}
commands:
  - {do: go_to, npc: raiders, to: [20, 16], formation: box, together: true, label: muster}
  - {do: go_to, npc: raiders, to: [42, 10], formation: line, spacing: 1.5, facing: 180, together: true, queue: true, label: line}
  - {do: go_to, npc: ferry, to: [40, 21], label: moor}
  - {tick: 3s, do: stop, npc: hero}
  - {tick: 4s, do: set_cell, area: [35, 3, 36, 4], cell: "#", displace: true}
  - {tick: 6s, do: push, npc: [sentry, lookout], velocity: [8, 0], time: 0.5s}
  - {tick: 8s, do: remove, npc: 39}
  - {tick: 9s, do: go_to, npc: [31, 32, 33, 34, 35, 36, 37, 38, 39], to: [33, 3], label: regroup}
  - {tick: 10s, do: set_link, link: portal, open: true}
  - {tick: 10s, do: go_to, npc: hero, to: [3, 16], label: flank}
expect:
  - {event: arrived, label: muster, count: 14}
  - {event: arrived, label: line, count: 14, by: 45s}
  - {event: link_left, link: ladder, count: 12}
  - {event: link_left, link: portal, npc: hero, count: 1}
  - {event: arrived, label: regroup, count: 8}
  - {event: displaced, npc: mason}
  - {npc: raiders, facing: 180000, vel: [0, 0]}
  - {npc: ferry, near: [33, 21], within: 0.5}
  - {npc: sentry, pos: [31, 10], always: true}
  - {npc: lookout, near: [38, 11], within: 0.1, tick: 6.5s}
  - {npc: lookout, near: [34, 11], within: 0.2}
  - {event: gave_up, count: 0}
  - {event: teleported, count: 0}
  - {event: command_rejected, count: 0}
