#include "formats/yaml_errors.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "formats/document.hpp"
#include "formats/text.hpp"

namespace navsim {
namespace {

bool looks_like_row(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kBuiltInCells) == std::string_view::npos;
}

std::string yaml_advice(const yaml_parser_t& parser, std::string_view problem) {
  const auto mentions = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
  if (mentions("escape") || mentions("hexdecimal")) {
    return "between double quotes `\\` starts an escape, so write `/` in a file's name";
  }
  if (mentions("expected ',' or")) {
    return fmt::format("check the commas and the brackets since the one at line {}, column {}",
                       parser.context_mark.line + 1, parser.context_mark.column + 1);
  }
  if (mentions("':'") || mentions("mapping values")) {
    return "write `key: value` with a space after the colon, line the keys up, and quote text that has a "
           "colon";
  }
  return "check the brackets, the commas and the indentation, and quote map rows that are list items";
}

/// The parser trips far from an unclosed quote or pasted litter, so look from its last event to its error.
void blame_litter(const yaml_parser_t& parser, std::string_view text, const std::filesystem::path& file,
                  std::size_t first_line) {
  std::string_view rest = text;
  std::string_view above;
  for (std::size_t number = 0; !rest.empty() && number <= parser.problem_mark.line; ++number) {
    const std::string_view line = take_line(rest);
    if (number == parser.problem_mark.line && line.find('\t') == parser.problem_mark.column) {
      fail_at(file, number + 1, line.find('\t') + 1, "not valid YAML: this is a tab; indent with spaces");
    }
    if (number == parser.problem_mark.line && above.starts_with('#') && looks_like_row(above) &&
        looks_like_row(trim(line))) {
      fail_at(file, number, 1, kRowTakenForComment);
    }
    above = trim(line);
    if (number < first_line || trim(line).starts_with('#')) {
      continue;
    }
    for (const auto& [litter, name] : {std::pair{"\u00A0", "a no-break space; type a plain one"},
                                       {"```", "a Markdown fence; remove it"},
                                       {"<<<<<<<", "a merge conflict; settle it"}}) {
      if (line.find(litter) != std::string_view::npos) {
        fail_at(file, number + 1, line.find(litter) + 1, fmt::format("not valid YAML: this is {}", name));
      }
    }
    if (trim(line).starts_with("//") || trim(line).starts_with("/*")) {
      fail_at(file, number + 1, line.find('/') + 1, "not valid YAML or JSON: a comment starts with `#`");
    }
    const std::string_view code = line.substr(0, line.find(" # "));
    for (const std::string_view opening : {"\"", " '", "['"}) {
      if (code.find(opening) != std::string_view::npos && std::ranges::count(code, opening.back()) % 2 == 1) {
        fail_at(file, number + 1, code.rfind(opening.back()) + 1,
                "this quote is not closed on its line; add the closing quote");
      }
    }
  }
}

}  // namespace

void explain_yaml_error(const yaml_parser_t& parser, std::string_view text, const std::filesystem::path& file,
                        std::size_t last_good_line) {
  if (parser.error == YAML_MEMORY_ERROR) {
    throw std::bad_alloc();
  }
  if (parser.error == YAML_READER_ERROR) {
    const std::string_view before = text.substr(0, parser.problem_offset);
    fail_at(file, std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'),
            "there is a control character here; remove it, and save the file as plain text in UTF-8");
  }
  blame_litter(parser, text, file, last_good_line);
  const std::string_view problem = parser.problem;
  // For a key without a colon, the parser only knows on the next line.
  const yaml_mark_t& mark =
      problem == "could not find expected ':'" ? parser.context_mark : parser.problem_mark;
  const std::string message =
      problem == "did not find expected <document start>"
          ? std::string(kSecondDocument)
          : fmt::format("not valid YAML: {}; {}", problem, yaml_advice(parser, problem));
  fail_at(file, mark.line + 1, mark.column + 1, message);
}

}  // namespace navsim
