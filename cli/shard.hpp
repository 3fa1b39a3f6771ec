// A share of a job, for one of several machines.
#pragma once

#include <cstdint>

#include "json.hpp"
#include "subcommand.hpp"

namespace navsim::cli {

inline constexpr Option kShardOption{"--shard", "I/N",
                                     "Do only the I-th of N shares, from 1; `merge` joins the results"};

struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
  bool is_given = true;

  [[nodiscard]] static Shard from(const Arguments& arguments);
  [[nodiscard]] bool holds(std::uint64_t item) const { return item % count == index - 1; }
  /// Marks results as a part.
  void stamp(Json& results) const;
};

/// What a sweep keeps of the seeds that fail in one way.
inline constexpr std::size_t kMostSeedsListed = 100;

/// The exit status that the JSON of `verify` or `sweep` stands for.
[[nodiscard]] ExitStatus status_of(const Json& results);

}  // namespace navsim::cli
