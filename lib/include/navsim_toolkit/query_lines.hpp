// Answering queries that come as lines of JSON.
#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string_view>

#include <navsim/scenario.hpp>

namespace navsim::toolkit {

inline constexpr std::size_t kMaxQueryBytes = std::size_t{1} << 20U;  ///< Of one line.

/// Reads to the end of the input. For each line that is not blank, it calls `write` with one line, an answer or
/// an error, before it reads any further.
void answer_query_lines(std::istream& in, const World& world, const Names& names,
                        const std::function<void(std::string_view)>& write);

}  // namespace navsim::toolkit
