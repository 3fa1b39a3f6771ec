// What the messages about `grid.cells` say of a level, so that a rule can be written without opening the
// editor.
#pragma once

#include <filesystem>
#include <string>

#include "formats/levels/level.hpp"
#include "formats/levels/png.hpp"
#include "formats/levels/rule.hpp"

namespace navsim::levels {

/// "Its layers are ... A rule to start from: ..."
[[nodiscard]] std::string describe_layers(const Level& level);
/// Says why the rule can match nothing in any level of this project. Empty if there is no such reason.
[[nodiscard]] std::string find_fault(const Rule& rule, const Level& level);
/// The tilesets, classes or properties that there are, for a rule that has matched nothing.
[[nodiscard]] std::string describe_choices(const Rule& rule, const Level& level);
/// The ids in the rule's `tile` that match nothing, as a list. Empty if there are none.
[[nodiscard]] std::string idle_tiles(const Rule& rule, const Level& level);
/// "Its colours are ...", with the commonest first.
[[nodiscard]] std::string describe_colours(const Picture& picture);

}  // namespace navsim::levels
