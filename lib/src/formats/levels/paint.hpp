// Turns a level into the cells of a map, by the rules of `grid.cells`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "formats/levels/level.hpp"
#include "formats/levels/rule.hpp"

namespace navsim::levels {

/// Bounds the time that a level takes, which the size of its file does not: a short line can be a huge shape.
class WorkLimit {
 public:
  explicit WorkLimit(std::filesystem::path file) : file_(std::move(file)) {}

  /// Throws InputError once the total is too much.
  void add(ShapeCost cost);

 private:
  std::filesystem::path file_;
  std::int64_t total_ = 0;
};

/// What became of one rule.
struct RuleUse {
  bool has_matched = false;
  std::size_t empty_objects = 0;  ///< Those that it decides, but that hold no cell's centre.
  const Object* first_empty = nullptr;
};

struct Painting {
  Raster raster{};
  std::string cells{};
  std::vector<RuleUse> uses{};
  /// A tile layer that no rule names, and that makes the cells finer only because of what is drawn on it.
  const Layer* refining_layer = nullptr;
};

/// Each cell gets the character of the last rule that matches anything over its centre. Throws InputError.
[[nodiscard]] Painting paint(const Level& level, std::span<const Rule> rules, char unmatched,
                             const std::filesystem::path& file);

}  // namespace navsim::levels
