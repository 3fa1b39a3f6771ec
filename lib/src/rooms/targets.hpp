// Matches the text of a request to the props and places of a room.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rooms/layout.hpp"
#include "rooms/words.hpp"

namespace navsim {

struct Target {
  const Room* room = nullptr;
  const Prop* prop = nullptr;  ///< Null if the target is a place, such as a door or a zone.
  std::string id;
  Area faced;  ///< What the NPC faces when it arrives. For a prop, its footprint.
  Area spot;   ///< For a prop, its footprint. For a place, the best cells to stand on.
};

struct Finding {
  const Room* room = nullptr;   ///< The room that was searched; null if all rooms were.
  std::vector<Target> targets;  ///< The matches, nearest first. Several means that they match equally well.
  Words topic;                  ///< The words that named the prop, kept for follow-ups such as "the other one".
  std::vector<Target> elsewhere{};  ///< With no target: the props of other rooms that fit, nearest first.
};

struct TargetQuery {
  const Grid& grid;
  const Layout& layout;
  const Room* room;  ///< The room to search unless the text names another; null for all rooms.
  Position at;
  double match_share = 0;
  RoomSearch search = RoomSearch::kRoom;
  Words topic{};  ///< The words that named the NPC's last target, which "the other one" refers to.
};

[[nodiscard]] Finding find_target(const TargetQuery& query, std::string_view text, TargetType type);
/// The prop that the text of a `say` mentions. This is stricter than find_target(), because most of what an NPC
/// says is not about a prop.
[[nodiscard]] std::optional<Target> find_mention(const TargetQuery& query, std::string_view text);

}  // namespace navsim
