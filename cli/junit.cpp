// The results of `verify` as JUnit XML.
#include <algorithm>

#include <fmt/format.h>

#include "json.hpp"
#include "suite.hpp"

namespace navsim::cli {
namespace {

/// XML has no way to write most control characters, or bytes that are not UTF-8.
std::string xml_text(const std::string& text) {
  constexpr std::string_view kSpecial = "<>&\"'\n";
  std::string escaped;
  for (const unsigned char c : Json::parse(json_text(text)).get<std::string>()) {
    if (kSpecial.find(static_cast<char>(c)) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c < ' ' ? ' ' : static_cast<char>(c);
    }
  }
  return escaped;
}

}  // namespace

std::string junit_xml(const std::vector<Case>& cases) {
  std::string body;
  int failures = 0;
  int errors = 0;
  for (const auto& [file, name, result, seconds] : cases) {
    body += fmt::format("    <testcase classname=\"navsim.verify\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n",
                        xml_text(name.generic_string()), xml_text(file.string()), seconds);
    if (result.verdict != Verdict::kPass) {
      const bool is_error = result.verdict == Verdict::kError;
      ++(is_error ? errors : failures);
      const std::vector<std::string> lines = details_of(result);
      body += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", is_error ? "error" : "failure",
                          name_of(result.verdict), xml_text(lines.at(0)),
                          xml_text(fmt::to_string(fmt::join(lines, "\n"))));
    }
    body += "    </testcase>\n";
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"navsim verify\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n{}"
      "  </testsuite>\n</testsuites>\n",
      cases.size(), failures, errors, body);
}

}  // namespace navsim::cli
