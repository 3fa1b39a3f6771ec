#include "formats/yaml_errors.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/document.hpp"
#include "formats/text.hpp"

namespace navsim {
namespace {

bool looks_like_row(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kBuiltInCells) == std::string_view::npos;
}

/// A parser fails far from an unclosed quote or from text that was pasted in by accident. So look for those on
/// the lines from the last good node to the error, and throw InputError for the first one.
void check_common_causes(std::string_view text, const std::filesystem::path& file, std::size_t first_line,
                         TextPosition error) {
  std::string_view rest = text;
  std::string_view above;
  for (std::size_t number = 1; !rest.empty() && number <= error.line; ++number) {
    const std::string_view line = take_line(rest);
    if (number == error.line && line.find('\t') == error.column - 1) {
      fail_at(file, number, error.column, "not valid YAML: this is a tab; indent with spaces");
    }
    if (number == error.line && above.starts_with('#') && looks_like_row(above) && looks_like_row(trim(line))) {
      fail_at(file, number - 1, 1, kRowTakenForComment);
    }
    above = trim(line);
    if (number < first_line || trim(line).starts_with('#')) {
      continue;
    }
    for (const auto& [stray, name] : {std::pair{"\u00A0", "a no-break space; type a plain one"},
                                      {"```", "a Markdown fence; remove it"},
                                      {"<<<<<<<", "a merge conflict; settle it"}}) {
      if (line.find(stray) != std::string_view::npos) {
        fail_at(file, number, line.find(stray) + 1, fmt::format("not valid YAML: this is {}", name));
      }
    }
    if (trim(line).starts_with("//") || trim(line).starts_with("/*")) {
      fail_at(file, number, line.find('/') + 1, "not valid YAML or JSON: a comment starts with `#`");
    }
    const std::string_view code = line.substr(0, line.find(" # "));
    for (const std::string_view opening : {"\"", " '", "['"}) {
      if (code.find(opening) != std::string_view::npos && std::ranges::count(code, opening.back()) % 2 == 1) {
        fail_at(file, number, code.rfind(opening.back()) + 1,
                "this quote is not closed on its line; add the closing quote");
      }
    }
  }
}

}  // namespace

TextPosition TextPosition::advance_to(std::string_view text, std::size_t target) {
  for (; offset < std::min(target, text.size()); ++offset) {
    if (text[offset] == '\n') {
      ++line;
      column = 1;
    } else if (!is_continuation_byte(text[offset])) {
      ++column;
    }
  }
  return *this;
}

SyntaxError::SyntaxError(std::size_t at, std::string_view problem, std::string_view advice, std::size_t noticed)
    : std::runtime_error(
          fmt::format("{}{}; {}", problem == kSecondDocument ? "" : "not valid YAML: ", problem, advice)),
      offset(at),
      noticed_at(std::max(at, noticed)) {}

void diagnose(const SyntaxError& error, std::string_view text, const std::filesystem::path& file,
              std::size_t last_good_line) {
  TextPosition position;
  const TextPosition caret = position.advance_to(text, error.offset);
  check_common_causes(text, file, last_good_line, position.advance_to(text, error.noticed_at));
  fail_at(file, caret.line, caret.column, error.what());
}

}  // namespace navsim
