# 600 bugs on one distance field. One of the two ways out is shut half way, and the field is repaired.
seed: 11
ticks: 900
golden: {trace: false}
settings:
  bugs: {planner: flow, step: 2}
grid:
  scale: 3
  rows: |
    ................
    ..##...##...##..
    ................
    ....##...##.....
    ................
    ##.##########.##
    ................
exits: [[6, 21], [7, 21], [8, 21], [39, 21], [40, 21], [41, 21]]
bugs:
  - {id: 1, count: 600, area: [0, 0, 47, 14]}
commands:
  - {tick: 100, do: set_exits, exits: [[39, 21], [40, 21], [41, 21]]}
expect:
  - {event: bug_exited, at: [7, 21], by: 99}
  - {event: bug_exited, at: [7, 21], after: 99, count: 0}
  - {event: bug_exited, count: 600}
