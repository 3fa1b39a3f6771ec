#include "host/views.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "formats/text.hpp"

namespace navsim::host {
namespace {

template <class T>
std::vector<T> copy_of(std::span<const T> items) {
  return {items.begin(), items.end()};
}

NpcDescription description_of(const World& world, NpcId id) {
  const NpcState state = *world.npc(id);
  const NpcDetails details = *world.details(id);
  return {.id = id,
          .name = std::string(details.name),
          .role = std::string(details.role),
          .tags = copy_of(details.tags),
          .keys = copy_of(details.keys),
          .player = details.player,
          .pos = state.pos,
          .radius = to_cells(state.radius),
          .facing = degrees_of(state.facing),
          .activity = state.activity,
          .path_status = state.path_status,
          .goal = details.goal,
          .path = world.path_of(id),
          .room = world.rooms().empty() ? "" : world.locate(id)->room};
}

AnyAnswer answer_to(const World& world, const NpcsQuery& query) {
  Squad squad = query.npc;
  std::ranges::for_each(squad, [&](NpcRef& npc) { read_digits(world, npc); });
  NpcsAnswer found;
  for (const NpcId id : world.find_npcs(squad)) {
    found.npcs.push_back(description_of(world, id));
  }
  return found;
}

AnyAnswer answer_to(const World& world, const LevelQuery& /*query*/) {
  return LevelAnswer{world.map(), copy_of(world.doors()), copy_of(world.links()), copy_of(world.exits()),
                     copy_of(world.rooms())};
}

template <class EngineQuery>
AnyAnswer answer_to(const World& world, const EngineQuery& query) {
  return std::get<typename EngineQuery::Answer>(world.ask(query));
}

template <class Stored, class Convert>
void read_column(const Column& column, double* out, std::size_t stride, Convert convert) {
  for (std::size_t at = 0; at < column.bytes.size(); at += sizeof(Stored), out += stride) {
    Stored value{};
    std::memcpy(&value, &column.bytes[at], sizeof value);
    *out = convert(value);
  }
}

}  // namespace

void read_digits(const World& world, NpcRef& npc) {
  const auto* const name = std::get_if<std::string>(&npc);
  if (name == nullptr || !is_digits(*name) || !world.find_npcs({npc}).empty()) {
    return;
  }
  const auto spawns_it = [&](const Command& command) {
    const auto* const spawn = std::get_if<SpawnNpc>(&command);
    return spawn != nullptr && (spawn->name == *name || std::ranges::count(spawn->tags, *name) != 0);
  };
  if (std::ranges::none_of(world.queued_commands(), spawns_it)) {
    const double number = parse_number(*name).value_or(0);
    npc = NpcId{number <= kMaxId ? static_cast<std::uint32_t>(number) : 0};
  }
}

AnyAnswer answer(const World& world, const AnyQuery& query) {
  return std::visit([&](const auto& chosen) { return answer_to(world, chosen); }, query);
}

AgentField::AgentField(const World& world, Agents agents, std::string_view name) {
  const Table table = agents == Agents::kNpcs ? world.npc_table() : world.bug_table();
  rows_ = table.rows;
  std::vector<std::string_view> stems;
  for (const Column& column : table.columns) {
    const std::string_view stem = column.name.substr(0, column.name.find('.'));
    if (stem == name || column.name == name) {
      columns_.push_back(column);
    }
    if (stems.empty() || stems.back() != stem) {
      stems.push_back(stem);
    }
  }
  if (columns_.empty()) {
    throw std::invalid_argument("the agents have no field `" + std::string(name) + "`; " +
                                suggest(name, stems));
  }
}

void AgentField::read(double* out) const {
  for (const Column& column : columns_) {
    if (column.name == "facing") {
      read_column<std::int32_t>(column, out, parts(), degrees_of);
    } else if (column.kind == Column::Kind::kColour) {
      read_column<std::int32_t>(column, out, parts(), [](std::int32_t value) {
        return value == 0 ? -1 : value - Column::kHasColour;
      });
    } else if (column.width == 1) {
      read_column<std::uint8_t>(column, out, parts(), [](std::uint8_t value) { return value; });
    } else {
      read_column<std::int32_t>(column, out, parts(),
                                [scale = column.scale](std::int32_t value) { return value * scale; });
    }
    ++out;
  }
}

}  // namespace navsim::host
