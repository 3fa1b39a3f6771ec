seed: 1
ticks: 500
grid: {size: [400, 400]}
npcs:
  - {id: 1, count: 10000, order: {do: wander}}
expect:
  - {event: teleported, count: 0}
