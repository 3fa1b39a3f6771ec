// The page at `/`.
#include <fmt/format.h>

#include "serve/api.hpp"

namespace navsim::cli {
namespace {

std::string as_html(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    html += letter == '<' || letter == '&' ? fmt::format("&#{};", static_cast<int>(letter))
                                           : std::string(1, letter);
  }
  return html;
}

}  // namespace

std::string status_page(const std::string& name, const World& world) {
  constexpr std::size_t kMostListed = 200;
  std::string rooms;
  for (const Room& room : world.rooms()) {
    rooms += fmt::format("<li><code>{}</code>: {}\n", as_html(room.id), as_html(world.describe(room)));
  }
  const std::vector<NpcState> states = world.npcs();
  std::string npcs;
  for (const NpcState& npc : std::span(states).first(std::min(states.size(), kMostListed))) {
    npcs +=
        fmt::format("<li>{} <code>{}</code>\n", as_html(world.locate(npc.id)->sentence), name_of(npc.activity));
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="2">
<title>navsim: {0}</title>
<body style="font-family: sans-serif; max-width: 50em; margin: 2em auto">
<h1>{0}</h1>
<p>Tick {1}, digest <code>{2}</code>.
<h2>Rooms</h2>
<ul>
{3}</ul>
<h2>NPCs ({4} of {5})</h2>
<ul>
{6}</ul>
)",
                     as_html(name), world.tick(), to_hex(world.digest()), rooms,
                     std::min(states.size(), kMostListed), states.size(), npcs);
}

}  // namespace navsim::cli
