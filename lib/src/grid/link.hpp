// A way from one cell to another that is not a step over the ground, like Detour's off-mesh connections.
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

namespace navsim {

enum class LinkKind : std::uint8_t { kStairs };
constexpr auto names_of(LinkKind /*tag*/) { return spellings("stairs"); }

/// How far apart two levels count as being, in cells, wherever a distance is estimated.
inline constexpr float kLevelHeight = 1.5F;
/// The length of one flight of stairs, in cells.
inline constexpr float kStairsLength = kLevelHeight;

/// A link leads one way; the way back, if there is one, is another link. A body can cross it if it can stand
/// at both ends, and takes as long as it would to walk `length` at `speed_factor` times its speed.
struct Link {
  static constexpr float kMaxLength = 65'536;

  Cell from{};
  Cell to{};
  LinkKind kind = LinkKind::kStairs;
  float length = kStairsLength;  ///< Cells. It need not be the distance between the ends.
  float speed_factor = 1;

  friend constexpr bool operator==(const Link&, const Link&) = default;

  static void fields(auto& self, auto& visit) {
    visit(self.from, Field("from"));
    visit(self.to, Field("to"));
    visit(self.kind, Field("kind"));
    visit(self.length, Field("length").in(0, kMaxLength));
    visit(self.speed_factor, Field("speed_factor").in(0.01, 10));
  }
};

}  // namespace navsim
