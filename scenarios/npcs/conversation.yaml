# Two passers-by queue to talk to the player, while two gossips pair up by themselves.
ticks: 18s
grid: {size: [30, 16]}
npcs:
  - {id: 1, name: hero, at: [14, 3], player: true}
  - {id: 2, name: smith, at: [3, 1], talks: true, order: {do: go_to, to: [29, 1]}}
  - {id: 3, name: baker, at: [0, 5], talks: true, order: {do: go_to, to: [29, 5], then: leave}}
  - {id: 4, at: [2, 15], talks: true}
  - {id: 5, at: [7, 15], talks: true}
commands:
  - {tick: 4s, do: end_conversation, npc: smith}
expect:
  - {npc: baker, tick: 3.5s, activity: queueing}
  - {event: conversation_started, npc: baker, other: hero, after: 239, by: 240}
  - {event: conversation_ended, count: 2}
  - {event: ambient_pair, npc: 4, other: 5, count: 1}
  - {event: arrived, count: 2}
