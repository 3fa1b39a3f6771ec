// The places where yaml-cpp, left alone, would misread a file, miss a mistake or fill memory.
#include <random>
#include <sstream>

#include <gmock/gmock.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include "formats/document.hpp"
#include "formats/text.hpp"
#include "formats/yaml_lexer.hpp"
#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

/// The tree on one line, with each scalar in angle brackets.
std::string outline_of(Node node) {
  if (node.is(NodeKind::kNull) || node.is(NodeKind::kScalar)) {
    return node.is(NodeKind::kNull) ? "null" : "<" + std::string(node.text()) + ">";
  }
  const bool is_map = node.is(NodeKind::kMap);
  std::string text = is_map ? "{" : "[";
  for (std::size_t i = 0; i < node.size(); ++i) {
    text += is_map ? outline_of(node.key(i)) + ":" + outline_of(node.value(i)) : outline_of(node.item(i));
  }
  return text + (is_map ? "}" : "]");
}

std::string outline_of(const std::string& yaml) {
  Document document;
  return outline_of(parse_yaml(document, yaml, "f"));
}

TEST(Yaml, ValidTextIsReadAsTheSpecificationSays) {
  for (const auto& [yaml, outline] : std::vector<std::pair<std::string, std::string>>{
           {"{say: who goes there?, to: qui ? moi}", "{<say>:<who goes there?><to>:<qui ? moi>}"},
           {"{~: a, null: ~, b: 'null', c: !!str null}", "{<b>:<null><c>:<null><null>:null<~>:<a>}"},
           {"a:\n~: 1", "{<a>:null<~>:<1>}"},
           {"- &floor |\n  #.\n- *floor", "[<#.\n><#.\n>]"},
           {"- &a two\n  lines", "[<two lines>]"},
           {"-\n|\n a", "[<a\n>]"},
           {"a: &k b\n*k: c", "{<a>:<b><b>:<c>}"},
           {"a: &k 1\nb: &k 2\nc: *k", "{<a>:<1><b>:<2><c>:<2>}"},
           {"{a\n, ? b : c}", "{<a>:null<b>:<c>}"},
           {"[[a,\n b], &k [c,\n d], *k\n]", "[[<a><b>][<c><d>][<c><d>]]"},
           {R"("\_\N\xe9")", "<\u00A0\xC2\x85é>"},
           {"'a\n\n\n'", "<a\n\n>"},
           {"a: >+\n  b\n\nc: 1", "{<a>:<b\n\n><c>:<1>}"},
           {"a: b\u2028\nc: d\xC2\x85x: y", "{<a>:<b><c>:<d><x>:<y>}"},
           {"a: |\n  b # c\n# d: e\n", "{<a>:<b # c\n>}"}}) {
    EXPECT_EQ(outline_of(yaml), outline) << yaml;
  }
}

TEST(Yaml, ASyntaxErrorIsReportedWhereItIs) {
  for (const auto& [yaml, start] : std::vector<std::pair<std::string, std::string>>{
           {"a: 1\nb: \"open", "f:2:4: this quote is not closed"},
           {"a: 1\nb", "f:2:1: not valid YAML: expected a key"},
           {"a:\n\tb: 1", "f:2:1: not valid YAML: this is a tab"},
           {"a: [1,, 2]", "f:1:7: not valid YAML: expected a value"},
           {"a: {b:[1]}", "f:1:6: not valid YAML: expected a space"},
           {"é: [é, é}", "f:1:9: not valid YAML: expected a value, `,` or `]`"},
           {"a:\n    b: 1\n  c: 2", "f:3:3: not valid YAML: this does not fit"},
           {"a: |\n    ..\n  ..", "f:3:3: not valid YAML: this does not fit"},
           {R"(a: "C:\Users\me")", "f:1:9: not valid YAML: expected a character's code"},
           {R"(a: "it\'s")", "f:1:7: not valid YAML: this escape"},
           {"a:\n- ! ..", "f:2:3: not valid YAML: a lone `!`"},
           {"%NOTE\na: 1", "f:1:6: not valid YAML: `%` starts a directive"},
           {"a: 1\n...\nb: 2", "f:3:1: a second YAML document"},
           {"a: *b\nc: 'open", "f:1:4: there is no anchor `b`"},
           {"a: 1\x04\nb: 2", "f:1:5: there is a control character"},
           {"- " + std::string(100'000, '['), "f:1:34: the nesting is over the limit"}}) {
    EXPECT_THAT(message_of<InputError>([&, text = yaml] { return outline_of(text); }),
                testing::StartsWith(start));
  }
}

TEST(Yaml, AMissingValueIsPlacedAfterItsColon) {
  Document document;
  const Node root = parse_yaml(document, "- é:  # b: c\n\n  d: 1", "f");
  const Document::Entry& missing = root.item(0).find_even_null("é")->entry();
  EXPECT_EQ(std::pair(missing.line, missing.column), std::pair(1U, 5U));
}

/// Measures the most text that yaml-cpp reads between two events, all of which it holds as tokens.
class LookaheadMeter : public YAML::EventHandler {
 public:
  explicit LookaheadMeter(const std::string& text) : stream_(text) {
    YAML::Parser(stream_).HandleNextDocument(*this);
  }
  [[nodiscard]] std::streamoff most() const { return most_; }

  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& /*value*/) override {
    const std::streamoff now = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    most_ = std::max(most_, now - std::exchange(read_, now));
  }
  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override {}
  void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {}
  void OnMapEnd() override {}

 private:
  std::istringstream stream_;
  std::streamoff read_ = 0;
  std::streamoff most_ = 0;
};

TEST(Yaml, ALongListInBracketsIsStreamed) {
  for (const char* const shape :
       {"{\"a\": [ITEMS]}\n", "- [ITEMS]\n", "a: [[ITEMS]]\n", "a: [&b [ITEMS]]\n", "a: {[ITEMS]}\n"}) {
    for (const char* const item : {"1,", "1,\n "}) {
      const std::string yaml = replaced(shape, "ITEMS", replaced(std::string(10'000, '.'), ".", item));
      EXPECT_LT(LookaheadMeter(prepare_yaml(yaml).text).most(), 5000) << shape;
    }
  }
}

TEST(Yaml, AnyDamageGivesATreeOrAPlaceInTheFile) {
  constexpr std::string_view kDamage = " \n\t:,[]{}\"'#-?&*!|>~\\%";
  std::minstd_rand random(12);
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string yaml = kBusy;
    yaml.at(random() % yaml.size()) = kDamage.at(random() % kDamage.size());
    try {
      EXPECT_EQ(outline_of(yaml).find_first_of("\xF8\xF9\xFA\xFB\xFC"), std::string::npos) << yaml;
    } catch (const LocatedError& error) {
      ++refused;
      std::string_view rest = yaml;
      std::string_view line;
      for (std::size_t number = 0; number < error.mistake.line; ++number) {
        line = take_line(rest);
      }
      EXPECT_THAT(error.mistake.column, testing::AllOf(testing::Ge(1), testing::Le(line.size() + 1))) << yaml;
    }
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(900)));
}

TEST(Text, ABomNamesTheEncodingAndBadBytesAreMarked) {
  using namespace std::string_literals;
  EXPECT_EQ(as_utf8("\xFF\xFE\x3D\xD8\x00\xDE"s), "\U0001F600");
  EXPECT_EQ(as_utf8("\xFE\xFF\xD8\x3D\0z\0"s), "\uFFFDz\uFFFD");
  EXPECT_EQ(as_utf8("\xFF\xFE\0\0\0\xF6\x01\0"s), "\U0001F600");
  EXPECT_EQ(as_utf8("\0\0\xFE\xFF\0\0\0z\0\x11\0\0"s), "z\uFFFD");
  EXPECT_EQ(as_utf8("\xE2\x80z\xE9\xF8é"), "\uFFFDz\uFFFD\uFFFDé");
}

TEST(Text, ANumberThatNoDoubleHoldsIsRefused) {
  EXPECT_EQ(parse_number("1e999"), std::nullopt);
  EXPECT_EQ(parse_number("1e-999"), std::nullopt);
  EXPECT_EQ(parse_number("0e9"), 0);
  EXPECT_EQ(parse_number(""), std::nullopt);
}

}  // namespace
}  // namespace navsim::test
