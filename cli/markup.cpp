#include "markup.hpp"

#include <fmt/format.h>

#include "json.hpp"

namespace navsim::cli {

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

}  // namespace navsim::cli
