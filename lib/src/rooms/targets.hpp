// Finding what a request means among the props and places of a room.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rooms/layout.hpp"
#include "rooms/words.hpp"

namespace navsim {

struct Target {
  const Room* room = nullptr;
  const Prop* prop = nullptr;  ///< Null for a place.
  std::string id;
  Area faced;  ///< The prop, or what an NPC at the place looks at.
  Area spot;   ///< The prop, or the best cells to stand on at the place.
};

struct Finding {
  const Room* room = nullptr;   ///< Where it looked; null if that was everywhere.
  std::vector<Target> targets;  ///< None, the one, or several equals, nearest first.
  Words topic;                  ///< The words that named a prop.
};

struct TargetQuery {
  const Grid& grid;
  const Layout& layout;
  const Room* room;  ///< Where to look unless the text names a room; null for everywhere.
  Position at;
  double match_share = 0;
  Words topic{};  ///< What "the other one" is one of.
};

[[nodiscard]] Finding find_target(const TargetQuery& query, std::string_view text, TargetType type);
/// The prop that a remark is about. Stricter, since most remarks are about none.
[[nodiscard]] std::optional<Target> find_mention(const TargetQuery& query, std::string_view text);

}  // namespace navsim
