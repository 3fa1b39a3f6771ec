# Enough NPCs that every parallel phase splits into several jobs, which --strict and ci/cross rely on.
seed: 9
ticks: 120
golden: {trace: false}
grid:
  scale: 6
  rows: |
    ...............
    .##..#....#..#.
    .....#.,,.#....
    ..#....,,....#.
    ......#..#.....
    .#.#........##.
    ......>>.#.....
    ..##..>>....#..
    ........#......
    .#..#.....#..#.
    ...............
doors:
  - {id: kiosk, at: [45, 32]}
npcs:
  - {id: 1, count: 1200, order: {do: wander}}
  - {id: 2001, count: 100, radius: 0.3, speed: 30, mover: direct, order: {do: wander}}
  - {id: 3001, count: 300, role: scout, radius: 0.4, order: {do: go_to, to: [45, 33], urgency: high}}
commands:
  - {tick: 60, do: set_door, door: kiosk, state: locked}
expect:
  - {event: path_found, by: 1, min: 1590}
  - {event: gave_up, count: 0}
  - {event: teleported, count: 0}
