#include "formats/yaml_input.hpp"

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim {
namespace {

/// Two limits that the parser would take many seconds to reach can be told from the raw text.
void check_bulk(std::string_view text, const std::filesystem::path& file) {
  FlowCounter whole;
  whole.add(text);
  if (whole.marks > kMaxNodes) {
    fail_at(file, 1, 1, fmt::format("the file is over the limit of {} nodes", kMaxNodes));
  }
  std::int32_t ids = 0;
  for (const std::string_view key : {" id:", "{id:", "\"id\":"}) {
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
      ++ids;
    }
  }
  if (ids > kMaxAgents) {
    fail_at(file, 1, 1, fmt::format("the file lists {} ids, over the limit of {} agents", ids, kMaxAgents));
  }
}

/// yaml-cpp notices an unclosed quote only if the file does not end with a line end.
void drop_final_blanks(std::string& text) {
  std::size_t kept = text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1;
  kept += kept < text.size() && text[kept] == '\0' ? kept % 2 : 0;  // The rest of a UTF-16 unit.
  text.resize(kept);
}

/// A JSON file is one entry in brackets, which yaml-cpp would queue whole in case it is a key. After
/// `---` it cannot be one. Returns the line that was changed, or -1.
int unqueue_json(std::string& text) {
  const std::string_view body = trim(without_bom(text));
  if (!body.starts_with('{')) {
    return -1;
  }
  const std::size_t brace = body.data() - text.data();
  const std::size_t line_start = std::max(text.rfind('\n', brace) + 1, text.size() - without_bom(text).size());
  text.insert(line_start, kDocumentStart);
  return static_cast<int>(std::ranges::count(std::string_view(text).substr(0, line_start), '\n'));
}

}  // namespace

int prepare_yaml(std::string& text, const std::filesystem::path& file) {
  check_bulk(text, file);
  if (text.find('\n') == std::string::npos) {
    std::ranges::replace(text, '\r', '\n');  // YAML ends a line at a lone CR, but yaml-cpp does not.
  }
  drop_final_blanks(text);
  return unqueue_json(text);
}

}  // namespace navsim
