// Tiled's maps, in XML (`.tmx`) and in JSON (`.tmj`): https://doc.mapeditor.org/en/stable/reference/
#pragma once

#include "formats/levels/element.hpp"
#include "formats/levels/level.hpp"

namespace navsim::levels {

/// Throws InputError.
[[nodiscard]] Level read_tiled(LevelFiles& files, Element map);

}  // namespace navsim::levels
