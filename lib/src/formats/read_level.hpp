// Reads a `grid` whose `file` comes from a level editor or a paint program.
#pragma once

#include <filesystem>

#include <navsim/setup.hpp>

#include "formats/document.hpp"
#include "formats/keys.hpp"

namespace navsim {

/// By its extension. It is also true of the files around a level, which read_level() refuses by name.
[[nodiscard]] bool is_level_file(const std::filesystem::path& file);

/// Gives the cells, before `scale`, and puts the level's named places into the document. Throws InputError.
[[nodiscard]] Map read_level(Node grid, const GridKeys& keys, const std::filesystem::path& file);

/// For a level that is given where a scenario is wanted: throws InputError that shows the scenario to write.
void refuse_level_as_scenario(const std::filesystem::path& file);

}  // namespace navsim
