// Short scenarios with any number of one thing, to show whether the cost grows in step with that number.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <navsim/scenario.hpp>

namespace navsim::bench {

struct BulkScene {
  std::string_view name;
  std::string_view item;
  std::int32_t size;  ///< The smaller of the two that are timed.
  Scenario (*make)(std::int32_t size);
};

[[nodiscard]] std::span<const BulkScene> bulk_scenes();

}  // namespace navsim::bench
