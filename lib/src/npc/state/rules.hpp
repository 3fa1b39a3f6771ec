// What stays the same for the life of a world.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include <navsim/setup.hpp>

namespace navsim {

struct Rules {
  std::uint64_t seed = 0;
  std::int32_t tick_rate = 60;
  Settings settings;
  std::vector<Role> roles;  ///< The built-in ones too.
  std::vector<Route> routes;

  [[nodiscard]] Tick ticks(Duration duration) const { return duration.to_ticks(tick_rate); }
  [[nodiscard]] const Role* role_named(std::string_view name) const {
    const auto found = std::ranges::find(roles, name, &Role::name);
    return found == roles.end() ? nullptr : &*found;
  }

  /// The names of the layers, by their numbers.
  [[nodiscard]] std::vector<std::string_view> layers() const {
    std::vector<std::string_view> names{kGroundLayer, kNoLayer, kAirLayer};
    for (const Role& role : roles) {
      if (std::ranges::count(names, role.layer_or_default()) == 0) {
        names.push_back(role.layer_or_default());
      }
    }
    return names;
  }

  static void fields(auto& self, auto& visit) {
    visit(self.seed, Field("seed"));
    visit(self.tick_rate, Field("tick_rate").in(1, 1000));
    visit(self.settings, Field("settings"));
    visit(self.roles, Field("roles"));
    visit(self.routes, Field("routes"));
  }
};

}  // namespace navsim
