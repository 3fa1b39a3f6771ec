# Four rooms around a hallway. NPCs live by their status, and are sent to props in plain words.
# To give the orders yourself: navsim serve scenarios/office.yaml
seed: 3
ticks: 70s
settings:
  rooms: {follow_mentions: true, search: everywhere}
grid: {size: [31, 25]}
rooms:
  - {id: workshop, blueprint: blueprints/workshop.json}
  - {id: meeting-room, blueprint: blueprints/meeting-room.json, at: [17, 0]}
  - {id: kitchen, blueprint: blueprints/kitchen.json, at: [0, 16]}
  - id: lobby
    area: [18, 17, 30, 24]
    props:
      - {id: reception-desk, at: [7, 2], span: [4, 1]}
      - {id: bench, at: [2, 7], span: [3, 1]}
npcs:
  - {id: 1, name: ada, at: [6, 6], status: active}
  - {id: 2, name: ben, at: [11, 6], status: active}
  - {id: 3, name: cleo, at: [6, 20], status: idle}
  - {id: 4, name: dev, at: [8, 21], status: sleeping}
  - {id: 5, name: eli, at: [22, 20]}
commands:
  - {tick: 5s, do: navigate, npc: ada, target: "Walk to the server rack, please"}
  - {tick: 6s, do: navigate, npc: ben, target: the piano}
  - {tick: 8s, do: say, npc: ben, text: "Let me see whether the printer has finished."}
  - {tick: 10s, do: add_prop, room: lobby, prop: parcel, at: [11, 6]}
  - {tick: 11s, do: navigate, npc: eli, target: parcel}
  - {tick: 12s, do: remove_prop, room: lobby, prop: parcel}
  - {tick: 30s, do: navigate, npc: [ada, ben, eli], target: the table in the meeting room}
  - {tick: 50s, do: set, npc: cleo, status: offline}
expect:
  - {npc: [ada, ben], activity: working, tick: 4s}
  - {event: bot_navigate_arrived, npc: ada, prop_id: server-rack, interaction: inspect, by: 10s}
  - {event: bot_navigate_failed, npc: ben, error: prop_not_found, count: 1}
  - {event: bot_navigate_arrived, npc: ben, prop_id: 3d-printer}
  - {event: bot_navigate_cancel, npc: eli, reason: prop_removed, count: 1}
  - {event: bot_navigate_arrived, room_id: meeting-room, prop_id: oval-table, count: 3}
  - {npc: [ada, ben], room: meeting-room, activity: working}
  - {npc: [cleo, dev], room: kitchen, always: true}
  - {npc: cleo, activity: offline}
  - {npc: dev, activity: sleeping, near: [1, 23]}
  - {event: command_rejected, count: 0}
  - {event: stuck, count: 0}
