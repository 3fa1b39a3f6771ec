# A sentry strafes past a statue with its eyes on it, looks ahead again, and turns on the spot at the end.
ticks: 8s
grid: {size: [16, 8]}
npcs:
  - {id: 1, name: sentry, at: [0, 6], order: {do: go_to, to: [15, 6]}}
  - {id: 2, name: statue, at: [6, 1], speed: 0, facing: 270}
  - {id: 3, name: model, at: [15, 0], angle_offset: 90, order: {do: go_to, to: [15, 3]}}
commands:
  - {do: look_at, npc: sentry, target: statue}
  - {tick: 3s, do: look_at, npc: sentry}
  - {tick: 6s, do: look_at, npc: sentry, angle: 180}
expect:
  - {npc: sentry, pos.y: 6, always: true}
  - {npc: sentry, tick: 4s, facing: 0}
  - {npc: sentry, facing: 180000}
  - {npc: statue, facing: 270000, always: true}
  - {npc: model, facing: 0}
