#include "viewer/page.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/binary.h>

#include <navsim_toolkit/text.hpp>

#include "display/style.hpp"
#include "viewer/style_json.hpp"

namespace navsim::toolkit {
namespace {

struct WebFile {
  std::string_view name;
  std::string_view text;
};

/// The files of web/, which the build embeds as string literals.
constexpr std::array kWebFiles{
#include <web_files.inc>
};

std::string_view web_file(std::string_view name) {
  return std::ranges::find(kWebFiles, name, &WebFile::name)->text;
}

/// The page is one file, and a module cannot import an inline script. So each module becomes a data URL.
std::string import_map() {
  std::vector<std::string> entries;
  for (const auto& [name, text] : kWebFiles) {
    if (name.ends_with(".js")) {
      entries.push_back(
          fmt::format(R"("viewer/{}":"data:text/javascript;base64,{}")", name,
                      base64({reinterpret_cast<const unsigned char*>(text.data()), text.size()})));
    }
  }
  return fmt::format(R"({{"imports":{{{}}}}})", fmt::join(entries, ",\n"));
}

std::string palette_css() {
  std::string css;
  for (const Theme theme : {Theme::kLight, Theme::kDark}) {
    css += fmt::format(":root[data-theme={0}]{{color-scheme:{0};", name_of(theme));
    for (const Colour& colour : palette::kAll) {
      css += fmt::format("--{}:#{:06x};", colour.name, colour.in(theme));
    }
    css += "}\n";
  }
  return css;
}

std::string manifest_json(const Page& page) {
  std::vector<std::string> sources;
  std::ranges::transform(page.runs, std::back_inserter(sources), json_string, &PageRun::source);
  std::size_t chunks = 0;
  std::vector<std::string_view> has_commands;
  for (const PageRun& run : page.runs) {
    chunks += run.chunks.size();
    has_commands.emplace_back(run.has_commands ? "true" : "false");
  }
  std::vector<std::string> failed;
  std::ranges::transform(page.failed, std::back_inserter(failed), [](const ExpectationResult& result) {
    return fmt::format(R"({{"tick":{},"expectation":{},"detail":{},"npc":{},"bug":{}}})",
                       result.tick.value_or(0), json_string(result.expectation), json_string(result.detail),
                       static_cast<std::uint32_t>(result.npc.value_or(NpcId{})),
                       static_cast<std::uint32_t>(result.bug.value_or(BugId{})));
  });
  std::string difference = "null";
  if (page.comparison) {
    const Difference& first = page.comparison->first;
    difference =
        fmt::format(R"({{"tick":{},"part":{},"id":{},"summary":{}}})", first.tick, json_string(first.part),
                    json_string(first.id), json_string(describe(*page.comparison)));
  }
  return fmt::format(
      R"({{"title":{},"tickRate":{},"stride":{},"sources":[{}],"chunks":{},"failed":[{}],"difference":{},)"
      R"("hasCommands":[{}],"note":{},"server":"{}"}})",
      json_string(page.title), page.tick_rate, page.stride, fmt::join(sources, ","), chunks,
      fmt::join(failed, ","), difference, fmt::join(has_commands, ","), json_string(page.note), page.server);
}

}  // namespace

std::string base64(std::span<const unsigned char> bytes) {
  return YAML::EncodeBase64(bytes.data(), bytes.size());
}

std::string page_html(const Page& page) {
  std::string runs;
  for (const PageRun& run : page.runs) {
    runs += fmt::format("<script type=\"text/plain\" class=\"run\">{}</script>\n", fmt::join(run.chunks, "\n"));
  }
  return fmt::format(fmt::runtime(web_file("page.html")), fmt::arg("title", markup_text(page.title)),
                     fmt::arg("style", palette_css().append(web_file("style.css"))),
                     fmt::arg("imports", import_map()), fmt::arg("manifest", manifest_json(page)),
                     fmt::arg("shapes", shapes_json()), fmt::arg("runs", runs));
}

std::string token_page_html(bool was_wrong) {
  return fmt::format(fmt::runtime(web_file("token.html")),
                     fmt::arg("problem", was_wrong ? "That token is wrong." : "This server needs a token."));
}

}  // namespace navsim::toolkit
