// A level's named objects, which a scenario may give in place of a cell or an area.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/types.hpp>

#include "formats/levels/level.hpp"

namespace navsim::levels {

struct NamedPlace {
  std::string name{};
  std::string id{};
  std::size_t layer = 0;
  Cell cell{};  ///< That of its anchor, or the nearest one that it covers.
  Area area{};  ///< The bounding box of the cells that it covers. If there are none, `cell` alone.
};

class Places {
 public:
  /// `scale` is the grid's. Throws InputError.
  Places(const Level& level, const Raster& raster, std::int32_t scale, const std::filesystem::path& file);

  /// All that answer to `Name`; or else to `Name#id`; or else to `layer/Name`.
  [[nodiscard]] std::vector<const NamedPlace*> find(std::string_view name) const;
  /// The message for a name that find() gave none or several for.
  [[nodiscard]] std::string explain(std::string_view name, const std::vector<const NamedPlace*>& found) const;

 private:
  std::vector<LayerPath> layers_;
  std::vector<NamedPlace> places_;
  /// Indexes into `places_`, by name and then by layer.
  std::map<std::string, std::map<std::size_t, std::vector<std::size_t>>, std::less<>> by_name_;
  std::multimap<std::string, std::size_t, std::less<>> by_id_;  ///< By `Name#id`.
};

}  // namespace navsim::levels
