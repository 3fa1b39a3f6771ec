# A day in a village, where every behaviour meets the others. Farmers go out through the east gate and come
# home as merchants leave by it; guards walk their rounds; a thief is run down; a cart blocks the street.
seed: 1
ticks: 100s
golden: {trace: false}
settings:
  path: {searches_per_tick: 5}
  bugs: {step: 500ms}
roles:
  ox: {speed_factor: 0.4, radius: 0.9}
grid:
  indoor: [[2, 2, 8, 5], [14, 2, 19, 5], [2, 16, 8, 19]]
  rows: |
    .................................#..............
    .#########...########............#..,,,,,,,,,,..
    .#.......#...#......#...####.....#..,,,,,,,,,,..
    .#.......#...#......#...####.....#..,,,,,,,,,,..
    .#.......#...#......#............#..,,,,,,,,,,..
    .#.......#...#......#............#..............
    .####.####...###.####............#..._______....
    .................................#..............
    .................................#..............
    ................##...............#..............
    ................##..............................
    .................................#.......>>>>...
    .................................#.......>>>>...
    .................................#..............
    .................................#..............
    .####.####.......................#..,,,,,,,,,,..
    .#.......#....###...###..........#..,,,,,,,,,,..
    .#.......#....###...###..........#..,,,,,,,,,,..
    .#.......#.......................#..,,,,,,,,,,..
    .#.......#.......................#..............
    .#########.......................#..............
    .................................#..............
doors:
  - {id: inn, at: [5, 6], close_after: true}
  - {id: vault, at: [16, 6], state: locked, key: iron, allow: [warrior], close_after: true}
  - {id: chapel, at: [5, 15], state: open}
  - {id: gate, at: [33, 10], state: locked}
exits: [[28, 22]]
bugs:
  - {id: 1, count: 8, area: [2, 16, 8, 19]}
npcs:
  - {id: 1, name: hero, at: [26, 18], player: true}
  - {id: 2, name: captain, at: [22, 8], keys: [iron], order: {do: patrol, points: [[17, 3], [30, 7], [11, 13]]}}
  - {id: 3, name: watch, at: [11, 8], order: {do: patrol, points: [[11, 8], [11, 0], [30, 0]], mode: back_and_forth}}
  - {id: 4, name: thief, at: [24, 13], role: merchant}
  - {id: 5, name: priest, at: [4, 18], role: priest, talks: true}
  - {id: 6, name: ox, at: [44, 8], role: ox, order: {do: wander, area: [42, 7, 47, 14], pause: 4s}}
  - {id: 7, name: shepherd, at: [40, 8], role: farmer, order: {do: go_to, to: [40, 3]}}
  - {id: 10, count: 8, area: [2, 2, 8, 5], role: farmer, tags: [farmers]}
  - {id: 20, count: 5, area: [20, 9, 28, 12], role: merchant, tags: [merchants], order: {do: wander, area: [19, 7, 30, 12], pause: 3s}}
  - {id: 30, count: 6, area: [10, 12, 20, 14], role: child, tags: [children], order: {do: wander, area: [10, 11, 22, 21]}}
  - {id: 40, count: 2, area: [0, 8, 3, 12], role: elder, talks: true}
commands:
  # Morning.
  - {tick: 1s, do: set_door, door: gate, state: open}
  - {tick: 2s, do: go_to, npc: farmers, to: [40, 17], within: 2, label: to work}
  - {tick: 10s, do: go_to, npc: priest, to: [31, 20]}
  - {tick: 12s, do: set_cell, area: [22, 6, 23, 6], cell: "#"}
  # The theft.
  - {tick: 25s, do: flee, npc: thief, target: watch, distance: 30, urgency: low}
  - {tick: 25s, do: chase, npc: watch, target: thief, within: 1.5, priority: 5, urgency: high}
  - {tick: 25s, do: look_at, npc: hero, target: thief}
  - {tick: 26s, do: flee, npc: children, target: watch, distance: 12, priority: 1}
  - {tick: 45s, do: set, npc: thief, active: false}
  - {tick: 45s, do: stop, npc: watch, priority: 5}
  # Evening.
  - {tick: 50s, do: go_to, npc: farmers, to: [5, 3], within: 1, label: home}
  - {tick: 52s, do: go_to, npc: merchants, to: [47, 21], within: 2, then: leave}
  - {tick: 52s, do: set, npc: 10, mobility: injured}
  - {tick: 95s, do: set_door, door: gate, state: locked}
expect:
  - {event: arrived, label: to work, count: 8, by: 50s}
  - {event: door_unlocked, door: vault, npc: captain}
  - {event: stuck, npc: shepherd, action: vault}
  - {event: conversation_started, npc: priest, other: hero}
  - {event: ambient_pair, npc: 40, other: 41}
  - {npc: watch, tick: 30s, activity: chasing}
  - {event: yielded, after: 50s}
  - {event: left, count: 5}
  - {event: arrived, label: home, count: 8}
  - {event: bug_exited, count: 8}
  - {event: door_closed, door: gate}
  - {event: teleported, count: 0}
  - {event: command_rejected, count: 0}
