# Two crowds meet in a street, and sort themselves into lanes.
seed: 5
ticks: 22s
golden: {trace: false}
grid: {size: [44, 8]}
npcs:
  - {id: 1, count: 30, area: [0, 0, 9, 7], order: {do: go_to, to: [43, 4], within: 4, then: leave}}
  - {id: 101, count: 30, area: [34, 0, 43, 7], order: {do: go_to, to: [0, 3], within: 4, then: leave}}
expect:
  - {event: left, count: 60}
  - {event: teleported, count: 0}
