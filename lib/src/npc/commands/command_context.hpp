// What a command that addresses NPCs may read and change.
#pragma once

#include "npc/commands/body_index.hpp"
#include "npc/commands/name_index.hpp"
#include "npc/proximity/proximity.hpp"
#include "npc/state/transitions.hpp"

namespace navsim {

struct CommandContext {
  const StepContext& step;
  Npcs& npcs;
  Transitions& transitions;
  NameIndex& names;
  Crowd& crowd;
  BodyIndex& bodies;
  TalkIndex& talks;
};

}  // namespace navsim
