#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <navsim_toolkit/json.hpp>
#include <navsim_toolkit/text.hpp>

namespace navsim::toolkit {

std::string to_lower(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

std::string grouped(std::int64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string time_text(double seconds) {
  for (const auto& [unit, size] : {std::pair{"ns", 1e-9}, std::pair{"us", 1e-6}, std::pair{"ms", 1e-3}}) {
    if (seconds < 999.5 * size) {
      return fmt::format("{:.3g} {}", seconds / size, unit);
    }
  }
  return fmt::format("{:.1f} s", seconds);
}

std::string tick_rate_note(std::int32_t first, std::int32_t second) {
  return first == second ? ""
                         : fmt::format("the runs have {} and {} ticks a second, and are compared tick by tick",
                                       first, second);
}

std::string markup_text(std::string_view text) {
  constexpr std::string_view kSpecial = "<>&\"'\n";
  std::string escaped;
  for (const unsigned char c : Json::parse(json_text(text)).get<std::string>()) {
    if (kSpecial.find(static_cast<char>(c)) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c < ' ' ? ' ' : static_cast<char>(c);
    }
    if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) {  // XML forbids these two as well.
      escaped.replace(escaped.size() - 3, 3, "\uFFFD");
    }
  }
  return escaped;
}

std::string json_string(std::string_view text) {
  std::string escaped;
  for (const char c : json_text(text)) {
    escaped += c == '<' ? "\\u003c" : std::string_view(&c, c == '\n' ? 0 : 1);
  }
  return escaped;
}

}  // namespace navsim::toolkit
