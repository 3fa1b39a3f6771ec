# A player builds a maze while bugs run through it, seals it for a while, and sells a tower again.
seed: 3
ticks: 45s
settings:
  bugs: {step: 200ms}
grid:
  rows: |
    ...............
    ...............
    #############..
    ...............
    ..#############
    ...............
    ...............
    ...............
    ...............
exits: [[7, 9]]
bugs:
  - {id: 1, count: 12, area: [0, 0, 7, 1]}
commands:
  - {tick: 2s, do: set_cell, area: [0, 6, 12, 6], cell: "#"}
  - {tick: 6s, do: spawn_bug, id: 20, count: 8, area: [0, 0, 7, 1]}
  - {tick: 7s, do: set_cell, area: [13, 6, 14, 6], cell: "#"}  # Sealed: everyone waits.
  - {tick: 14s, do: set_cell, at: [10, 6], cell: "."}
expect:
  - {event: bug_exited, by: 14s, count: 0}
  - {event: bug_advanced, after: 8s, by: 13s, count: 0}
  - {event: bug_advanced, to: [10, 6], count: 20}
  - {event: bug_exited, count: 20}
  - {event: command_rejected, count: 0}
