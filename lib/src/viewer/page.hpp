// The viewer as one HTML file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::toolkit {

struct PageRun {
  std::string source{};  ///< The name that the page shows for it.
  std::vector<std::string> chunks{};
  bool has_commands = true;
};

struct Page {
  std::string title{};
  std::int32_t tick_rate = 60;
  std::vector<PageRun> runs{};  ///< The run, then the one to overlay. With none, the page is live.
  Tick stride = 1;              ///< The runs have a frame every `stride` ticks.
  std::vector<ExpectationResult> failed{};
  std::optional<Comparison> comparison{};
  std::string note{};
  std::string server{};  ///< On a live page, its server's instance id.
};

[[nodiscard]] std::string page_html(const Page& page);
/// A form that opens the live page with the token that is typed into it.
[[nodiscard]] std::string token_page_html(bool was_wrong);

[[nodiscard]] std::string base64(std::span<const unsigned char> bytes);

}  // namespace navsim::toolkit
