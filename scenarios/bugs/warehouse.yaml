# Robots fetch from the shelves, deliver to three packing stations, and park. The aisles are one cell wide.
# A slow forklift crosses the floor, and one robot gets a late order behind a shut gate.
seed: 1
ticks: 60s
settings:
  bugs: {planner: cooperative, step: 150ms}
grid:
  rows: |
    ...................................
    ...................................
    .....#######.#######.#######.......
    .....#######.#######.#######.......
    ...................................
    .....#######.#######.#######.......
    .....#######.#######.#######.......
    ...................................
    .....#######.#######.#######.......
    .....#######.#######.#######.......
    ...................................
    .....#######.#######.#######.......
    .....#######.#######.#######.......
    ...................................
    .....#######.#######.#######.......
    .....#######.#######.#######.......
    ...................................
    ...................................
doors:
  - {id: gate, at: [16, 7], state: closed}
bugs:
  - {id: 1, at: [0, 1], goals: [[24, 10], [34, 3], [17, 4], [34, 3]], goal: [0, 1], colour: blue}
  - {id: 2, at: [0, 2], goals: [[17, 13], [34, 8], [8, 7], [34, 8]], goal: [0, 2], colour: orange}
  - {id: 3, at: [0, 3], goals: [[25, 13], [34, 14], [10, 13], [34, 14]], goal: [0, 3], colour: teal}
  - {id: 4, at: [0, 4], goals: [[23, 16], [34, 3], [8, 16], [34, 3]], goal: [0, 4], colour: blue}
  - {id: 5, at: [0, 5], goals: [[17, 13], [34, 8], [5, 13], [34, 8]], goal: [0, 5], colour: orange}
  - {id: 6, at: [0, 6], goals: [[21, 16], [34, 14], [10, 10], [34, 14]], goal: [0, 6], colour: teal}
  - {id: 7, at: [0, 7], goals: [[8, 1], [34, 3], [8, 16], [34, 3]], goal: [0, 7], colour: blue}
  - {id: 8, at: [0, 8], goals: [[25, 7], [34, 8], [23, 13], [34, 8]], goal: [0, 8], colour: orange}
  - {id: 9, at: [0, 9], goals: [[23, 16], [34, 14], [16, 4], [34, 14]], goal: [0, 9], colour: teal}
  - {id: 10, at: [0, 10], goals: [[5, 13], [34, 3], [11, 1], [34, 3]], goal: [0, 10], colour: blue}
  - {id: 11, at: [0, 11], goals: [[17, 16], [34, 8], [27, 1], [34, 8]], goal: [0, 11], colour: orange}
  - {id: 12, at: [0, 12], goals: [[21, 1], [34, 14], [10, 7], [34, 14]], goal: [0, 12], colour: teal}
  - {id: 13, at: [0, 13], goals: [[26, 7], [34, 3], [13, 16], [34, 3]], goal: [0, 13], colour: blue}
  - {id: 14, at: [0, 14], goals: [[16, 4], [34, 8], [11, 7], [34, 8]], goal: [0, 14], colour: orange}
  - {id: 15, at: [0, 15], goals: [[13, 10], [34, 14], [19, 1], [34, 14]], goal: [0, 15], colour: teal}
  - {id: 16, at: [0, 16], goals: [[17, 10], [34, 3], [16, 4], [34, 3]], goal: [0, 16], colour: blue}
  - {id: 17, at: [2, 1], goals: [[6, 1], [34, 8], [16, 13], [34, 8]], goal: [2, 1], colour: orange}
  - {id: 18, at: [2, 2], goals: [[11, 4], [34, 14], [17, 7], [34, 14]], goal: [2, 2], colour: teal}
  - {id: 19, at: [2, 3], goals: [[21, 4], [34, 3], [7, 4], [34, 3]], goal: [2, 3], colour: blue}
  - {id: 20, at: [2, 4], goals: [[19, 16], [34, 8], [13, 16], [34, 8]], goal: [2, 4], colour: orange}
  - {id: 21, at: [2, 5], goals: [[22, 13], [34, 14], [13, 7], [34, 14]], goal: [2, 5], colour: teal}
  - {id: 22, at: [2, 6], goals: [[27, 1], [34, 3], [21, 13], [34, 3]], goal: [2, 6], colour: blue}
  - {id: 23, at: [2, 7], goals: [[26, 13], [34, 8], [15, 1], [34, 8]], goal: [2, 7], colour: orange}
  - {id: 24, at: [2, 8], goals: [[24, 1], [34, 14], [24, 10], [34, 14]], goal: [2, 8], colour: teal}
  - {id: 25, at: [2, 9], goals: [[24, 10], [34, 3], [22, 7], [34, 3]], goal: [2, 9], colour: blue}
  - {id: 26, at: [2, 10], goals: [[23, 1], [34, 8], [23, 1], [34, 8]], goal: [2, 10], colour: orange}
  - {id: 27, at: [2, 11], goals: [[5, 1], [34, 14], [27, 16], [34, 14]], goal: [2, 11], colour: teal}
  - {id: 28, at: [2, 12], goals: [[13, 16], [34, 3], [5, 1], [34, 3]], goal: [2, 12], colour: blue}
  - {id: 50, at: [33, 0], step: 600ms, goals: [[4, 10]], exits: [[4, 18]], colour: red}
commands:
  - {tick: 2s, do: set_bug_goals, bug: 1, goals: [[16, 7], [34, 3]], queue: true}
  - {tick: 35s, do: set_door, door: gate, state: open}
expect:
  - {event: bug_arrived, goals_left: 0, count: 29}
  - {event: bug_arrived, count: 143}
  - {event: bug_arrived, bug: 1, at: [16, 7], after: 35s}
  - {event: bug_exited, bug: 50, at: [4, 18], count: 1}
  - {event: bug_stuck, bug: 1, reason: no_route, goal: [16, 7]}
  - {event: bug_stuck, count: 1}
  - {event: command_rejected, count: 0}
  - {bug: 1, cell: [0, 1], colour: blue}
  - {bug: 28, cell: [2, 12]}
