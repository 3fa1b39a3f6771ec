// Builds a Document from yaml-cpp's events, within the limits. YAML::Node is not used: it takes seventy times
// a file's size in memory, keeps duplicate keys, ignores `<<` and recurses for ever on `&a [*a]`.
#include <algorithm>
#include <istream>
#include <streambuf>
#include <tuple>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <navsim/scenario.hpp>

#include "formats/document.hpp"
#include "formats/text.hpp"
#include "formats/yaml_errors.hpp"
#include "formats/yaml_input.hpp"
#include "formats/yaml_lexer.hpp"

namespace navsim {
namespace {

constexpr std::size_t kMaxKeys = 100'000;

/// Lets a stream read a string in place, where std::istringstream would copy it.
struct StringSource : std::streambuf {
  explicit StringSource(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

class DocumentBuilder : public YAML::EventHandler {
 public:
  /// Reads the last of the document's sources.
  explicit DocumentBuilder(Document& document)
      : document_(&document), source_(document.sources.back()), yaml_(prepare_yaml(source_)) {}

  [[nodiscard]] Node build() {
    try {
      parse();
    } catch (const SyntaxError& error) {
      diagnose(error, source_, document_->files.back(), last_good_line_);
    }
    return {*document_, root_ ? *root_ : create(NodeKind::kNull, "")};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    anchors_.clear();
    // yaml-cpp starts a new document at any token that it has no use for.
    if (root_ && yaml_.text.compare(mark.pos, 3, "---") != 0) {
      throw SyntaxError(yaml_.source_offset(mark.pos), kSecondDocument, kOneDocumentAdvice);
    }
  }
  void OnDocumentEnd() override {}

  /// A value that is left out. The words for null arrive as scalars, because prepare_yaml() masks them.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The mark is the next token's, which may be lines away. Point just past the `:` or `-` instead.
    const bool is_in_block = !open_.empty() && !open_.back().is_flow && anchor == YAML::NullAnchor;
    const std::size_t at = is_in_block ? yaml_.text.find_last_not_of(" \t\n#", mark.pos - 1) + 1 : mark.pos;
    position_.advance_to(source_, yaml_.source_offset(at));
    std::string_view rest = source_.substr(std::min(yaml_.source_offset(at), source_.size()));
    rest = rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size()), 2);
    const bool is_commented_out = rest.starts_with('#') && rest != "# ";
    scalar("", "?", is_commented_out ? ScalarStyle::kCommentedOut : ScalarStyle::kPlain, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    move_to(mark);
    scalar(unmasked(value), tag, style_at(mark.pos), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    move_to(mark);
    const Subtree tree = anchors_.at(anchor - 1);
    if (tree.weight == 0) {
      fail("this alias is inside its own anchor; an anchor must be complete before it is used");
    }
    grow(tree.weight, tree.height);
    attach(tree, YAML::NullAnchor);
  }

  void OnAnchor(const YAML::Mark& /*mark*/, const std::string& /*name*/) override {
    anchors_.push_back({.weight = 0});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    begin(NodeKind::kList, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    begin(NodeKind::kMap, mark, tag, anchor, style);
  }
  void OnMapEnd() override { end(); }

 private:
  struct Subtree {
    std::uint32_t node = 0;
    std::size_t weight = 1;  ///< Nodes, with aliases written out. 0 for an anchor that is still open.
    std::size_t height = 0;
  };
  /// A list or map whose end has not been read yet.
  struct Open {
    Subtree tree;
    YAML::anchor_t anchor;
    std::size_t first_child;  ///< In `pending_`.
    bool is_map;
    bool is_flow;  ///< Written in brackets.
  };
  struct Pair {
    std::string_view text;
    std::size_t rank;  ///< Of two pairs with one key, the lower rank wins.
    Node key;
    Node value;
  };

  void parse() {
    StringSource buffer(yaml_.text);
    std::istream stream(&buffer);
    try {
      for (YAML::Parser parser(stream); parser.HandleNextDocument(*this);) {
      }
    } catch (const YAML::ParserException& error) {
      if (!yaml_.error || error.mark.pos + 1 < std::ssize(yaml_.text)) {
        fail_to_parse(error);
      }
    }
    if (yaml_.error) {
      throw SyntaxError(*yaml_.error);
    }
  }

  [[noreturn]] void fail_to_parse(const YAML::ParserException& error) {
    const std::size_t at = yaml_.source_offset(std::max(error.mark.pos, 0));
    if (error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)) {
      position_.advance_to(source_, at);
      const std::string_view alias = source_.substr(at, source_.find_first_of(" \t\n?:,]}", at) - at);
      fail(fmt::format("there is no anchor {} earlier in this file; add it, or quote text that starts with `*`",
                       shown(alias.substr(1))));
    }
    // yaml-cpp's own words would mislead: "end of map not found", or a tab that prepare_yaml() put in.
    throw SyntaxError(at, "this does not fit with what comes before it", kLayoutAdvice);
  }

  void move_to(const YAML::Mark& mark) {
    last_good_line_ = position_.advance_to(source_, yaml_.source_offset(mark.pos)).line;
  }

  /// yaml-cpp does not give a scalar's style, so look at its first character, after any anchor and tag.
  [[nodiscard]] ScalarStyle style_at(std::size_t at) const {
    const std::string& text = yaml_.text;
    while (text[at] == '&' || text[at] == '!') {
      at = std::min(text.find_first_not_of(" \t\n#", text.find_first_of(" \t\n,]}", at)), text.size());
    }
    if (text[at] == '|') {
      return ScalarStyle::kBlock;
    }
    return text[at] == '"' || text[at] == '\'' || text[at] == '>' ? ScalarStyle::kQuoted : ScalarStyle::kPlain;
  }

  [[noreturn]] void fail(std::string_view message) const {
    fail_at(document_->files.back(), position_.line, position_.column, message);
  }
  [[nodiscard]] bool wants_key() const {
    return !open_.empty() && open_.back().is_map && (pending_.size() - open_.back().first_child) % 2 == 0;
  }

  void scalar(std::string_view text, std::string_view tag, ScalarStyle style, YAML::anchor_t anchor) {
    const bool is_key = wants_key();
    const bool is_null = tag == "?" && !is_key && (text.empty() || is_null_word(text));
    if (is_null && root_) {
      return;  // A `---` with nothing after it.
    }
    const std::uint32_t node = create(is_null ? NodeKind::kNull : NodeKind::kScalar, tag);
    Document::Entry& entry = document_->entries.back();
    entry.begin = static_cast<std::uint32_t>(document_->scalars.size());
    entry.size = static_cast<std::uint32_t>(text.size());
    entry.style = style;
    if (is_key && text.size() > 1) {  // A key of one character may be a map symbol, whose case matters.
      document_->scalars += lower_case(text);
    } else {
      document_->scalars += text;
    }
    // Long text counts as several nodes, or aliases of it could fill memory without reaching the limit.
    const std::size_t bulk = text.size() / 16;
    grow(bulk, 0);
    attach({.node = node, .weight = 1 + bulk}, anchor);
  }

  /// Counts `nodes` more nodes, which reach `height` levels below the open ones, against the limits.
  void grow(std::size_t nodes, std::size_t height) {
    document_->expanded_nodes += nodes;
    if (document_->expanded_nodes > kMaxNodes) {
      fail(fmt::format("with any aliases written out, the file is over the limit of {} nodes", kMaxNodes));
    }
    if (open_.size() + height > kMaxNesting) {
      fail(fmt::format("the nesting is over the limit of {} levels", kMaxNesting));
    }
  }

  std::uint32_t create(NodeKind kind, std::string_view tag) {
    if (root_) {
      fail(fmt::format("{}; {}", kSecondDocument, kOneDocumentAdvice));
    }
    // For a node with no tag, yaml-cpp gives "?" or "!".
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
      fail(fmt::format("YAML takes {} for a tag; put it in quotes", shown(tag)));
    }
    grow(1, kind == NodeKind::kList || kind == NodeKind::kMap ? 1 : 0);
    document_->entries.push_back({.line = static_cast<std::uint32_t>(position_.line),
                                  .column = static_cast<std::uint32_t>(position_.column),
                                  .file = static_cast<std::uint16_t>(document_->files.size() - 1),
                                  .kind = kind});
    return static_cast<std::uint32_t>(document_->entries.size() - 1);
  }

  /// Adds a finished node to the list or map that is open.
  void attach(const Subtree& tree, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchors_.at(anchor - 1) = tree;
    }
    if (open_.empty()) {
      root_ = tree.node;
      return;
    }
    if (const Node node(*document_, tree.node); wants_key() && !node.is(NodeKind::kScalar)) {
      node.fail("a key must be a word; if this is one, put it in quotes");
    }
    pending_.push_back(tree.node);
    if (open_.back().is_map && pending_.size() - open_.back().first_child > 2 * kMaxKeys) {
      fail(fmt::format("this is over the limit of {} keys side by side", kMaxKeys));
    }
    Subtree& parent = open_.back().tree;
    parent.weight += tree.weight;
    parent.height = std::max(parent.height, tree.height + 1);
  }

  void begin(NodeKind kind, const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor,
             YAML::EmitterStyle::value style) {
    move_to(mark);
    open_.push_back({.tree = {.node = create(kind, tag), .height = 1},
                     .anchor = anchor,
                     .first_child = pending_.size(),
                     .is_map = kind == NodeKind::kMap,
                     .is_flow = style == YAML::EmitterStyle::Flow});
  }

  void end() {
    const Open done = open_.back();
    if (done.is_map) {
      finish_map();
    }
    open_.pop_back();
    Document::Entry& entry = document_->entries[done.tree.node];
    entry.begin = static_cast<std::uint32_t>(document_->children.size());
    entry.size = static_cast<std::uint32_t>(pending_.size() - done.first_child);
    document_->children.insert(document_->children.end(), pending_.end() - entry.size, pending_.end());
    pending_.resize(done.first_child);
    attach(done.tree, done.anchor);
  }

  void add_pair(Node key, Node value) {
    pairs_.push_back({.text = key.text(), .rank = pairs_.size(), .key = key, .value = value});
  }

  void add_merged_pairs(Node sources) {
    for (const Node source : sources.items()) {
      if (!source.is(NodeKind::kMap)) {
        sources.fail("`<<` takes an alias of a set of keys, or a list of them");
      }
      for (std::size_t i = 0; i < source.size(); ++i) {
        add_pair(source.key(i), source.value(i));
      }
    }
  }

  /// Sorts the open map by key, refuses duplicate keys, and adds the pairs that `<<` merges in.
  void finish_map() {
    pairs_.clear();
    for (std::size_t i = open_.back().first_child; i + 1 < pending_.size(); i += 2) {
      add_pair({*document_, pending_[i]}, {*document_, pending_[i + 1]});
    }
    const std::size_t own = pairs_.size();
    if (const auto merge = std::ranges::find(pairs_, "<<", &Pair::text); merge != pairs_.end()) {
      add_merged_pairs(merge->value);
    }
    std::ranges::sort(pairs_, {}, [](const Pair& pair) { return std::tie(pair.text, pair.rank); });
    pending_.resize(open_.back().first_child);
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const Pair& pair = pairs_[i];
      const bool repeats = i > 0 && pairs_[i - 1].text == pair.text;
      if (repeats && pair.rank < own) {
        pair.key.report(fmt::format("duplicate key {}, first given on line {}; keep one", shown(pair.text),
                                    pairs_[i - 1].key.entry().line));
      }
      if (!repeats && pair.text != "<<") {
        pending_.insert(pending_.end(), {pair.key.index(), pair.value.index()});
      }
    }
  }

  Document* document_;
  std::string_view source_;
  PreparedYaml yaml_;
  TextPosition position_;  ///< Of the current event.
  std::size_t last_good_line_ = 1;
  std::optional<std::uint32_t> root_;
  std::vector<Open> open_;
  std::vector<std::uint32_t> pending_;  ///< The children, so far, of all the open lists and maps.
  std::deque<Subtree> anchors_;         ///< yaml-cpp numbers a document's anchors from 1.
  std::vector<Pair> pairs_;             ///< Scratch space of finish_map().
};

}  // namespace

Node parse_yaml(Document& document, std::string text, const std::filesystem::path& file) {
  document.files.push_back(file);
  document.sources.push_back(normalise_yaml(std::move(text), file));
  return DocumentBuilder(document).build();
}

}  // namespace navsim
