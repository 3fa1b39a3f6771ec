// One part of a `verify` or `sweep` job that is split over several machines.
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
  /// Notes in the results which shard they are from, for `merge`.
  void stamp(Json& results) const;
};

/// A sweep lists at most this many seeds for each kind of failure.
inline constexpr std::size_t kMostSeedsListed = 100;

/// The exit status that the JSON of `verify` or `sweep` stands for.
[[nodiscard]] ExitStatus status_of(const Json& results);

}  // namespace navsim::cli
