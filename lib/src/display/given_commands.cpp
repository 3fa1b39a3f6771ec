#include "display/given_commands.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace navsim::toolkit {
namespace {

std::string command_text(const Command& command) {
  constexpr std::size_t kLongest = 200;
  const std::string yaml = to_yaml(command, "npc");
  const std::string text = yaml.substr(1, yaml.size() - 2);
  return text.size() > kLongest ? text.substr(0, kLongest) + "…" : text;
}

std::vector<NpcId> spawned_by(const SpawnNpc& spawn) {
  std::vector<NpcId> ids(
      static_cast<std::size_t>(std::clamp<std::int64_t>(spawn.count.value_or(1), 0, kMaxAgents)));
  std::ranges::generate(ids, [id = static_cast<std::uint32_t>(spawn.id)]() mutable { return NpcId{id++}; });
  return ids;
}

/// Unlike World::find_npcs(), it passes over a name that stands for nobody.
std::vector<NpcId> members_of(const World& world, const Squad& squad) {
  std::vector<NpcId> ids;
  for (const NpcRef& npc : squad) {
    std::ranges::copy(world.find_npcs({npc}), std::back_inserter(ids));
  }
  return ids;
}

}  // namespace

void CommandReader::add(const World& world, const Command& command) {
  Pending& pending = pending_.emplace_back();
  std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (requires { kind.npc; }) {
          pending.squad = kind.npc;
        }
        if constexpr (requires { kind.bug; }) {
          pending.given.bug = kind.bug;
        }
        if constexpr (std::is_same_v<Kind, SpawnNpc>) {
          pending.spawned = spawned_by(kind);
        }
      },
      command);
  pending.given.text = command_text(command);
  pending.given.npcs = members_of(world, pending.squad);
}

std::vector<GivenCommand> CommandReader::take(const World& world) {
  std::vector<GivenCommand> commands;
  std::set<NpcId> new_npcs;
  for (std::size_t index = 0; auto& [given, squad, spawned] : std::exchange(pending_, {})) {
    const std::span<const Event> events = world.events_of_command(index++);
    if (const auto* const rejected = events.empty() ? nullptr : std::get_if<CommandRejected>(&events.back())) {
      given.rejection = rejected->message;
    } else if (!spawned.empty()) {
      new_npcs.insert(spawned.begin(), spawned.end());
      given.npcs = std::move(spawned);
    }
    if (!new_npcs.empty()) {
      std::ranges::copy_if(members_of(world, squad), std::back_inserter(given.npcs),
                           [&](NpcId id) { return new_npcs.contains(id); });
    }
    std::ranges::sort(given.npcs);
    given.npcs.erase(std::ranges::unique(given.npcs).begin(), given.npcs.end());
    if (given.bug || !given.npcs.empty()) {
      commands.push_back(std::move(given));
    }
  }
  return commands;
}

std::string order_text(const Order& order) {
  return command_text(std::visit([](const auto& kind) { return Command(kind); }, order));
}

std::vector<GivenCommand> first_orders(const Setup& setup) {
  std::vector<GivenCommand> orders;
  for (const SpawnNpc& npc : setup.npcs) {
    if (npc.order) {
      orders.push_back({.text = order_text(*npc.order), .npcs = spawned_by(npc)});
    }
  }
  return orders;
}

}  // namespace navsim::toolkit
