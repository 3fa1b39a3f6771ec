// The viewer as one HTML file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::cli {

struct PageRun {
  std::string source{};  ///< What the page calls it.
  std::vector<std::string> parts{};
};

struct Page {
  std::string title{};
  std::int32_t tick_rate = 60;
  std::vector<PageRun> runs{};  ///< The run, then the one to overlay. With none, the page is live.
  Tick stride = 1;              ///< The runs have one tick in so many.
  std::vector<ExpectationResult> failed{};
  std::optional<Comparison> comparison{};
  std::string note{};
  std::string server{};  ///< Of a live page: what tells its server from one that is started later.
};

[[nodiscard]] std::string page_html(const Page& page);

[[nodiscard]] std::string base64(std::span<const unsigned char> bytes);

}  // namespace navsim::cli
