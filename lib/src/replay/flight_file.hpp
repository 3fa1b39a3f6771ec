// Snapshot files, opened without the scenario that they were saved from.
#pragma once

#include <filesystem>

#include <navsim/desync.hpp>

namespace navsim {

/// A file of `run --save` or of World::save(), as a flight recording of one tick. Its commands are those that
/// were queued for the next. Throws InputError.
[[nodiscard]] Scenario load_snapshot(const std::filesystem::path& file);

}  // namespace navsim
