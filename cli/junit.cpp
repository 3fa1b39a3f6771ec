// The results of `verify` as JUnit XML.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim_toolkit/text.hpp>

#include "suite.hpp"

namespace navsim::cli {

std::string junit_xml(const std::vector<Case>& cases) {
  using toolkit::markup_text;
  std::string body;
  int failures = 0;
  int errors = 0;
  for (const auto& [file, name, result, seconds, warnings] : cases) {
    body += fmt::format("    <testcase classname=\"navsim.verify\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n",
                        markup_text(name.generic_string()), markup_text(file.string()), seconds);
    if (result.verdict != Verdict::kPass) {
      const bool is_error = result.verdict == Verdict::kError;
      ++(is_error ? errors : failures);
      const std::vector<std::string> lines = details_of(result);
      body += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", is_error ? "error" : "failure",
                          name_of(result.verdict), markup_text(lines.at(0)),
                          markup_text(fmt::to_string(fmt::join(lines, "\n"))));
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
