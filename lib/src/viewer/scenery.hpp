// Logs the changes to cells, doors, links, rooms, props, exits, and NPCs' labels and plans, as JSON for
// web/scenery.js.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "display/frame_view.hpp"

namespace navsim::toolkit {

class SceneryLog {
 public:
  /// Call it for every tick. The first call logs every door, link, room and exit, but no cells.
  void note(const Frame& frame);
  void note_label(Tick tick, NpcId id, const NpcLabel& label);
  void note_plans(Tick tick, NpcId id, Plans plans);
  /// The changes since the last call: `[tick, kind, key, value]`, where a null value removes the item.
  [[nodiscard]] std::string take();

 private:
  using Items = std::map<std::string, std::string>;
  struct PlacedProp {
    std::array<std::int32_t, 5> place;  ///< Level, north, west, south and east.
    bool solid;
    std::string id;  ///< "room/prop", as in a Difference.
    std::size_t room_length;

    friend auto operator<=>(const PlacedProp&, const PlacedProp&) = default;
  };

  void note_rooms(const Frame& frame);
  void note_links(const Frame& frame);
  void note_cells(const Frame& frame);
  void note_items(Tick tick, std::string_view kind, Items& known, Items present);
  void add(Tick tick, std::string_view kind, std::string_view key, std::string_view value);

  std::string changes_;
  std::optional<std::uint64_t> rooms_stamp_;
  std::vector<Door> last_doors_;
  std::vector<Cell> exits_;
  Items doors_;
  std::vector<NamedLink> last_links_;
  Items links_;
  Items rooms_;
  std::vector<PlacedProp> props_;
  std::map<NpcId, NpcLabel> labels_;
  std::map<NpcId, Plans> plans_;  ///< Of the NPCs that have any.
};

}  // namespace navsim::toolkit
