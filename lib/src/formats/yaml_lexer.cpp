#include "formats/yaml_lexer.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/text.hpp"

namespace navsim {
namespace {

/// Characters that can be hidden from yaml-cpp, and the bytes that stand for them. UTF-8 never has those bytes.
constexpr std::string_view kMaskable = "?~nN";
constexpr std::string_view kMasks = "\xF8\xF9\xFA\xFB";
/// Stands for no character at all. It keeps yaml-cpp from trimming the line ends before it.
constexpr std::string_view kFiller = "\xFC";

constexpr std::string_view kSpace = " \t\n";
constexpr std::size_t kLongestImplicitKey = 1024;  // Set by the YAML specification.

constexpr bool is_one_of(char c, std::string_view set) { return std::ranges::find(set, c) != set.end(); }

/// The terms are the YAML specification's. "Flow" is text in brackets and "block" is text laid out by
/// indentation. An "implicit key" is a node that turns out to be a key because `:` follows on the same line.
class YamlLexer {
 public:
  explicit YamlLexer(std::string_view source) : source_(source), out_{.text = std::string(source)} {}

  PreparedYaml run() && {
    try {
      while (find_token()) {
        read_token();
      }
    } catch (const SyntaxError& error) {
      stop_at(error);
    }
    apply_insertions();
    return std::move(out_);
  }

 private:
  enum class Token : std::uint8_t { kEntryStart, kNodeEnd, kOther };

  /// The block context, or one open bracket.
  struct Level {
    std::size_t bracket = 0;
    std::optional<std::size_t> key{};  ///< Where a node starts that may yet be an implicit key.
    bool needs_key = false;            ///< That node is indented so that it can be nothing else.
    bool has_explicit_key = false;     ///< After a `?`, a `:` needs no key on its own line.
  };

  /// The source ends with a line feed, and reads as more of them past its end.
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\n';
  }
  [[nodiscard]] bool at_end() const { return at_ >= source_.size(); }
  [[nodiscard]] bool in_flow() const { return levels_.size() > 1; }
  [[nodiscard]] int column() const { return static_cast<int>(at_ - line_start_); }
  [[nodiscard]] bool at_document_marker() const {
    return column() == 0 && is_one_of(peek(3), kSpace) &&
           (source_.substr(at_, 3) == "---" || source_.substr(at_, 3) == "...");
  }

  void advance() { line_start_ = source_[at_++] == '\n' ? at_ : line_start_; }
  void skip(std::string_view set) {
    while (!at_end() && is_one_of(peek(), set)) {
      advance();
    }
  }
  void skip_word(std::string_view punctuation) {
    for (char c = peek(); (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          is_one_of(c, punctuation);
         c = peek()) {
      ++at_;
    }
  }
  void skip_as_comment() {
    while (peek() != '\n') {
      out_.text[at_++] = '#';
    }
  }

  void mask(std::size_t at) { out_.text[at] = kMasks[kMaskable.find(source_[at])]; }
  void insert(std::size_t at, std::string_view bytes) {
    for (const char byte : bytes) {
      out_.insertions.push_back({.at = static_cast<std::uint32_t>(at), .byte = byte});
    }
  }

  void require(bool holds, std::string_view problem, std::string_view advice = kLayoutAdvice) const {
    if (!holds) {
      throw SyntaxError(at_, problem, advice);
    }
  }
  void require_in_brackets(bool holds) {
    if (!holds) {
      rule_out_keys();
      const TextPosition open = TextPosition().advance_to(source_, levels_.back().bracket);
      throw SyntaxError(at_, fmt::format("expected a value, `,` or `{}`", closing_bracket()),
                        fmt::format("check the commas and the brackets since the one at line {}, column {}",
                                    open.line, open.column));
    }
  }
  [[nodiscard]] char closing_bracket() const { return source_[levels_.back().bracket] == '[' ? ']' : '}'; }

  /// The level's node is not an implicit key. Tells yaml-cpp so where the node starts, or it would queue all
  /// the node's tokens while it waits for a `:`.
  void rule_out_key(Level& level) {
    if (!level.key) {
      return;
    }
    const std::size_t start = *level.key;
    if (level.needs_key) {
      throw SyntaxError(start, "expected a key and its `:`", kColonAdvice, at_);
    }
    if (&level == &levels_.front()) {
      insert(start, "\t");  // A key cannot follow a tab.
    } else if (source_[level.bracket] == '{') {
      insert(start, "? ");  // An explicit key, which has no value.
    } else if (is_one_of(source_[start], "[{")) {
      insert(start, "!\n");  // An empty tag starts the node, and a key cannot go on past a line end.
    } else if (is_one_of(source_[start], "&!")) {
      insert(source_.find_first_of(" \t\n,]}", start), "\n");
    }
    level.key.reset();
  }

  /// Before an error, this lets the parser read right up to it and report any earlier mistake on the line.
  void rule_out_keys() {
    std::ranges::for_each(levels_, [&](Level& level) { rule_out_key(level); });
  }

  void expire_keys() {
    for (Level& level : levels_) {
      if (level.key && (*level.key < line_start_ || *level.key + kLongestImplicitKey < at_)) {
        rule_out_key(level);
      }
    }
  }

  /// Skips blanks and comments. Returns false at the end of the source.
  bool find_token() {
    expire_keys();
    for (; !at_end(); advance()) {
      skip(in_flow() || !key_allowed_ ? " \t" : " ");
      if (peek() == '#') {
        skip_as_comment();
      }
      if (peek() != '\n') {
        break;
      }
      key_allowed_ = key_allowed_ || !in_flow();
    }
    token_ = at_;
    expire_keys();
    require_in_brackets(!in_flow() || !(at_end() || at_document_marker()));
    return !at_end();
  }

  void read_token() {
    const char c = peek();
    const bool stands_alone = is_one_of(peek(1), kSpace);
    bool is_dedented = false;
    for (; !in_flow() && indents_.back() > column(); is_dedented = true) {
      indents_.pop_back();
    }
    if (at_document_marker() || (c == '%' && column() == 0)) {
      read_document_line();
    } else if (is_one_of(c, ",]}")) {
      read_entry_end();
    } else if ((c == '-' && stands_alone) || (is_one_of(c, "?:") && (stands_alone || in_flow()))) {
      read_indicator();
    } else if (is_one_of(c, "|>") && !in_flow()) {
      read_block_scalar();
    } else {
      require(!is_one_of(c, "|>%@`\t"), "nothing can start with this character");
      read_node(!in_flow() && (is_dedented || indents_.back() == column()));
    }
  }

  void read_document_line() {
    require(peek() != '.' || previous_ != Token::kEntryStart, "`...` ends a document, and none has begun");
    previous_ = Token::kOther;
    indents_.resize(1);
    key_allowed_ = false;
    if (peek() != '%') {
      at_ += 3;
      return;
    }
    ++at_;
    skip_word("-_");
    const std::string_view name = source_.substr(token_, at_ - token_);
    require(name == "%YAML" || name == "%TAG", "`%` starts a directive, and this one is unknown");
    at_ = source_.find('\n', at_);
    if (name == "%YAML") {  // yaml-cpp would read the version number by the global locale.
      at_ = token_;
      skip_as_comment();
    }
  }

  void read_entry_end() {
    const bool is_comma = peek() == ',';
    if (!in_flow()) {
      rule_out_keys();
      require(false, "no bracket is open here");
    }
    require_in_brackets(is_comma ? previous_ != Token::kEntryStart : peek() == closing_bracket());
    levels_.back() = {.bracket = levels_.back().bracket};
    levels_.resize(levels_.size() - (is_comma ? 0 : 1));
    key_allowed_ = is_comma;
    previous_ = is_comma ? Token::kEntryStart : Token::kNodeEnd;
    ++at_;
  }

  /// The `-` of a list item, the `?` of an explicit key, or the `:` of a value.
  void read_indicator() {
    const char c = peek();
    Level& level = levels_.back();
    const bool ends_key = c == ':' && level.key;
    const bool is_expected = ends_key || c != ':' || level.has_explicit_key;
    if (in_flow()) {
      require_in_brackets(c == '?' ? previous_ == Token::kEntryStart : c == ':' && is_expected);
      insert(at_ + 1, is_one_of(peek(1), kSpace) || source_[at_ - 1] == '"' ? "" : " ");
    } else {
      require(ends_key || (key_allowed_ && is_expected), "this punctuation is not allowed here",
              c == ':' ? kColonAdvice : kLayoutAdvice);
      if (const auto indent = static_cast<int>(level.key.value_or(at_) - line_start_);
          indent > indents_.back()) {
        indents_.push_back(indent);
      }
    }
    level.key.reset();
    key_allowed_ = !ends_key && !in_flow();
    level.has_explicit_key = c == '?' || (level.has_explicit_key && !in_flow());
    previous_ = Token::kOther;
    ++at_;
  }

  void read_node(bool needs_key) {
    require_in_brackets(!in_flow() || previous_ != Token::kNodeEnd);
    if (key_allowed_) {
      levels_.back().key = at_;
      levels_.back().needs_key = needs_key;
    }
    const char c = peek();
    key_allowed_ = false;
    previous_ = is_one_of(c, "&!") ? Token::kOther : Token::kNodeEnd;
    if (is_one_of(c, "[{")) {
      read_opening_bracket();
    } else if (is_one_of(c, "&*")) {
      read_anchor();
    } else if (c == '!') {
      read_tag();
    } else if (is_one_of(c, "\"'")) {
      read_quoted_scalar();
    } else {
      read_plain_scalar();
    }
  }

  void read_opening_bracket() {
    if (levels_.size() > kMaxNesting + 1) {
      rule_out_keys();  // The parser, which also counts levels of indentation, will report the limit.
      require(false, "the brackets are nested too deeply");
    }
    levels_.push_back({.bracket = at_++});
    key_allowed_ = true;
    previous_ = Token::kEntryStart;
  }

  void read_anchor() {
    ++at_;
    skip_word("-_");
    require(at_ > token_ + 1 && is_one_of(peek(), " \t\n?:,]}%@`"),
            "`&` and `*` take a name of letters and digits");
    insert(at_, is_one_of(peek(), "?:") ? " " : "");  // yaml-cpp would take these for part of the name.
  }

  void read_tag() {
    const bool is_verbatim = peek(1) == '<';
    skip_word(is_verbatim ? "-_;/?:@&=+$.%!~*'()<>,[]" : "-_;/?:@&=+$.%!~*'()");
    require(is_one_of(peek(), in_flow() ? " \t\n," : kSpace), "`!` starts a tag, which cannot have this in it");
    if (at_ == token_ + 1) {  // yaml-cpp reports a bare `!` just as it does a quoted scalar with no tag.
      throw SyntaxError(token_, "a lone `!` is a tag", "put it in quotes");
    }
  }

  void read_quoted_scalar() {
    const char quote = source_[at_++];
    while (peek() != quote || (quote == '\'' && peek(1) == quote)) {
      require(!at_end() && !at_document_marker(), "a quote is still open");
      if (quote == '"' && peek() == '\\') {
        read_escape();
      } else {
        at_ += peek() == quote ? 1 : 0;
        advance();
      }
    }
    insert(at_, line_start_ > token_ ? kFiller : "");
    ++at_;
  }

  void read_escape() {
    const char kind = peek(1);
    require(is_one_of(kind, "0abt\tnvfre \"/\\N_LPxuU\n"), "this escape is unknown", kEscapeAdvice);
    if (is_one_of(kind, "N_")) {  // yaml-cpp would write these two in Latin-1.
      out_.text.replace(at_, 2, kind == 'N' ? "\xC2\x85" : "\xC2\xA0");
    }
    ++at_;
    advance();
    if (is_one_of(kind, "xuU")) {
      const std::string_view digits = source_.substr(at_, std::size_t{2} << std::string_view("xuU").find(kind));
      std::uint32_t code = 0;
      const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
      require(end == digits.data() + digits.size() && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF),
              "expected a character's code in hexadecimal", kEscapeAdvice);
    }
  }

  /// Reads a plain scalar up to its next blank. Returns false if punctuation ends the scalar first.
  bool read_plain_word() {
    for (; !is_one_of(peek(), kSpace); ++at_) {
      require(peek() != ':' || !in_flow() || !is_one_of(peek(1), ",?[]{}"), "expected a space after this `:`",
              kColonAdvice);
      if ((peek() == ':' && is_one_of(peek(1), kSpace)) || (in_flow() && is_one_of(peek(), ",[]{}"))) {
        return false;
      }
      if (peek() == '?') {  // In brackets, yaml-cpp would end the scalar here.
        mask(at_);
      }
    }
    return true;
  }

  void read_plain_scalar() {
    while (!at_end() && peek() != '#' && !at_document_marker() && read_plain_word()) {
      const std::size_t word_end = at_;
      for (; !at_end() && is_one_of(peek(), kSpace); advance()) {
        require(peek() != '\t' || line_start_ <= word_end || column() > indents_.back(), "this is a tab");
      }
      key_allowed_ = line_start_ > word_end;
      if (!in_flow() && column() <= indents_.back()) {
        break;
      }
    }
    if (is_null_word(trim_end(source_.substr(token_, at_ - token_)))) {
      mask(token_);  // yaml-cpp would drop the text, which a key needs.
    }
  }

  void read_block_scalar() {
    rule_out_key(levels_.back());
    // yaml-cpp would end a list at a `|` that stands under its item's `-`.
    insert(at_, previous_ == Token::kOther && column() == indents_.back() ? " " : "");
    previous_ = Token::kNodeEnd;
    const int parent = std::max(indents_.back(), 0);
    int indent = 0;  // Unless the header gives it, the first line does.
    ++at_;
    skip("+-");
    if (peek() >= '1' && peek() <= '9') {
      indent = parent + source_[at_++] - '0';
      skip("+-");
    }
    const bool keeps_folded_end =
        source_[token_] == '>' && is_one_of('+', source_.substr(token_, at_ - token_));
    skip(" \t");
    require(peek() == '\n' || peek() == '#', "the text of a `|` or `>` starts on the next line");
    std::size_t text_end = 0;
    bool is_folded = false;  // Whether the last line is text with no extra indentation.
    do {
      is_folded = line_start_ > token_ && column() == indent && peek() != '\t';
      at_ = text_end = source_.find('\n', at_);
      skip("\n");
      skip(" ");
      require(peek() != '\t' || (indent > 0 && column() >= indent), "this is a tab");
      indent = indent > 0 ? indent : std::max(column(), parent + 1);
    } while (!at_end() && column() >= indent);
    // After `>+`, yaml-cpp drops one of the blank lines at the end.
    insert(text_end, keeps_folded_end && is_folded && line_start_ > text_end + 1 ? "\n" : "");
    key_allowed_ = true;
  }

  void stop_at(const SyntaxError& error) {
    std::size_t end = token_;
    for (const Level& level : levels_) {
      end = std::min(end, level.key.value_or(end));
    }
    std::erase_if(out_.insertions, [&](const auto& insertion) { return insertion.at >= end; });
    out_.text.resize(end);
    out_.text += "\n#\n@";  // The comment ends any scalar, and no token can start with `@`.
    out_.error = error;
  }

  void apply_insertions() {
    std::ranges::stable_sort(out_.insertions, {}, &PreparedYaml::Insertion::at);
    std::string text;
    text.reserve(out_.text.size() + out_.insertions.size());
    std::size_t copied = 0;
    for (const auto [at, byte] : out_.insertions) {
      text.append(out_.text, copied, at - copied) += byte;
      copied = at;
    }
    out_.text = std::move(text.append(out_.text, copied));
  }

  std::string_view source_;
  PreparedYaml out_;
  std::size_t at_ = 0;
  std::size_t token_ = 0;  ///< Where the current token starts.
  std::size_t line_start_ = 0;
  std::vector<Level> levels_{Level{}};
  std::vector<int> indents_{-1};  ///< The columns of the open block lists and maps.
  Token previous_ = Token::kEntryStart;
  bool key_allowed_ = true;
};

}  // namespace

std::size_t PreparedYaml::source_offset(std::size_t offset) const {
  // A binary search for the number of insertions before `offset`. In `text`, the i-th is at `at + i`.
  std::size_t low = 0;
  for (std::size_t high = insertions.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (insertions[middle].at + middle < offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return offset - low;
}

PreparedYaml prepare_yaml(std::string_view source) { return YamlLexer(source).run(); }

std::string unmasked(std::string scalar) {
  std::erase(scalar, kFiller.front());
  for (char& c : scalar) {
    c = is_one_of(c, kMasks) ? kMaskable[kMasks.find(c)] : c;
  }
  return scalar;
}

bool is_null_word(std::string_view text) {
  return text == "~" || text == "null" || text == "Null" || text == "NULL";
}

}  // namespace navsim
