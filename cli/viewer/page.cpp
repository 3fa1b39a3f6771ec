#include "viewer/page.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <openssl/evp.h>

#include "footage/look.hpp"
#include "markup.hpp"

namespace navsim::cli {
namespace {

struct WebFile {
  std::string_view name;
  std::string_view text;
};

/// The files of web/, as the build found them.
constexpr std::array kWebFiles{
#include "web_files.inc"
};

std::string_view web_file(std::string_view name) {
  return std::ranges::find(kWebFiles, name, &WebFile::name)->text;
}

/// Modules cannot import inline scripts, but they can import data URLs.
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

std::string inks_css() {
  std::string css;
  for (const Theme theme : {Theme::kLight, Theme::kDark}) {
    css += fmt::format(":root[data-theme={0}]{{color-scheme:{0};", name_of(theme));
    for (const Ink& ink : ink::kAll) {
      css += fmt::format("--{}:#{:06x};", ink.name, ink.in(theme));
    }
    css += "}\n";
  }
  return css;
}

std::string brief_json(const Page& page) {
  std::vector<std::string> sources;
  std::ranges::transform(page.runs, std::back_inserter(sources), json_string, &PageRun::source);
  std::size_t parts = 0;
  for (const PageRun& run : page.runs) {
    parts += run.parts.size();
  }
  std::vector<std::string> failed;
  std::ranges::transform(page.failed, std::back_inserter(failed), [](const ExpectationResult& result) {
    return fmt::format(R"({{"tick":{},"expectation":{},"detail":{}}})", result.tick.value_or(0),
                       json_string(result.expectation), json_string(result.detail));
  });
  std::string difference = "null";
  if (page.comparison) {
    const Difference& first = page.comparison->first;
    difference =
        fmt::format(R"({{"tick":{},"part":{},"id":{},"summary":{}}})", first.tick, json_string(first.part),
                    json_string(first.id), json_string(describe(*page.comparison)));
  }
  return fmt::format(
      R"({{"title":{},"tickRate":{},"stride":{},"sources":[{}],"parts":{},"failed":[{}],"difference":{},)"
      R"("note":{},"server":"{}"}})",
      json_string(page.title), page.tick_rate, page.stride, fmt::join(sources, ","), parts,
      fmt::join(failed, ","), difference, json_string(page.note), page.server);
}

}  // namespace

std::string base64(std::span<const unsigned char> bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(), static_cast<int>(bytes.size()));
  return text;
}

std::string page_html(const Page& page) {
  std::string reels;
  for (const PageRun& run : page.runs) {
    reels +=
        fmt::format("<script type=\"text/plain\" class=\"reel\">{}</script>\n", fmt::join(run.parts, "\n"));
  }
  return fmt::format(fmt::runtime(web_file("page.html")), fmt::arg("title", markup_text(page.title)),
                     fmt::arg("style", inks_css().append(web_file("style.css"))),
                     fmt::arg("imports", import_map()), fmt::arg("brief", brief_json(page)),
                     fmt::arg("reels", reels));
}

}  // namespace navsim::cli
