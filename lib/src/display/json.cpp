#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include <navsim/scenario.hpp>
#include <navsim_toolkit/json.hpp>

namespace navsim::toolkit {
namespace {

/// Copying a value recurses, so its depth must be known before it is built. The parser's callback could tell,
/// but with one the parser takes quadratic time over a list of objects.
std::int64_t json_depth(std::string_view text) {
  std::int64_t depth = 0;
  std::int64_t deepest = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      deepest = std::max(deepest, ++depth);
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return deepest;
}

}  // namespace

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json parse_json(std::string_view text, std::string_view source) {
  if (std::cmp_greater(json_depth(text), kMaxNesting)) {
    throw InputError(fmt::format("{}: the nesting is over the limit of {} levels", source, kMaxNesting));
  }
  try {
    return Json::parse(std::string(text));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}: not valid JSON:{}", source, message.substr(message.find(']') + 1)));
  }
}

Json read_json(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (in.peek(); in.fail()) {
    throw InputError(
        fmt::format("{}: cannot read it: {}", file.string(), std::generic_category().message(errno)));
  }
  std::ostringstream text;
  text << in.rdbuf();
  return parse_json(text.view(), file.string());
}

}  // namespace navsim::toolkit
