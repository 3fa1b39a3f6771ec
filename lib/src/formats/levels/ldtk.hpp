// LDtk's projects (`.ldtk`) and their separate levels (`.ldtkl`): https://ldtk.io/json/
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/levels/element.hpp"
#include "formats/levels/level.hpp"

namespace navsim::levels {

[[nodiscard]] bool is_ldtk(Element root);

/// One of a project's levels, not read yet.
struct LdtkEntry {
  std::string world{};  ///< Empty in a project that does not list worlds.
  std::string identifier{};
  Element element{};

  /// `World/Level`, or `Level`.
  [[nodiscard]] std::string full_name() const { return world.empty() ? identifier : world + '/' + identifier; }
  [[nodiscard]] bool is_called(std::string_view name) const {
    return name == identifier || name == full_name() || name == element.text("iid");
  }
};

/// Those of all its worlds. Throws InputError if there are none.
[[nodiscard]] std::vector<LdtkEntry> ldtk_levels(Element project);
/// Throws InputError.
[[nodiscard]] Level read_ldtk(LevelFiles& files, Element project, const LdtkEntry& entry);

}  // namespace navsim::levels
