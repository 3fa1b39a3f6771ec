// From yaml-cpp's events to a Document, within the limits.
#include <algorithm>
#include <istream>
#include <tuple>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <navsim/scenario.hpp>

#include "formats/document.hpp"
#include "formats/text.hpp"
#include "formats/yaml_input.hpp"

namespace navsim {
namespace {

class Builder : public YAML::EventHandler {
 public:
  /// `shifted_line` is the line, from 0, that was given a kDocumentStart.
  Builder(Document& document, MeteredInput& input, int shifted_line)
      : document_(&document), input_(&input), shifted_line_(shifted_line) {}

  [[nodiscard]] std::optional<std::uint32_t> root() const { return root_; }
  [[nodiscard]] const YAML::Mark& last_mark() const { return mark_; }

  [[noreturn]] void fail(const YAML::Mark& mark, std::string_view message) const {
    fail_at(document_->files.back(), std::max(mark.line, 0) + 1, column_of(mark), message);
  }
  void check_input() const {
    if (input_->is_cut_off()) {
      fail(mark_,
           fmt::format("an entry after this is over the limit of {} levels of nesting or a million items",
                       kMaxNesting));
    }
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!root_ || !open_.empty()) {
      attach({.node = create(place_of_null(mark), NodeKind::kNull, "")}, anchor);
    }
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    arrive(mark);
    if (anchor >= anchors_.size() || anchors_[anchor].weight == 0) {
      fail(mark, "this alias is inside its own anchor; an anchor must be complete before it is used");
    }
    const Subtree shared = anchors_[anchor];
    grow(shared.weight, shared.height);
    attach(shared, YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::uint32_t node = create(mark, NodeKind::kScalar, tag);
    Document::Entry& entry = document_->entries[node];
    entry.begin = static_cast<std::uint32_t>(document_->scalars.size());
    entry.size = static_cast<std::uint32_t>(value.size());
    entry.is_plain = tag == "?";
    document_->scalars += wants_key() && value.size() > 1 ? lower_case(value) : value;
    const std::size_t bulk = value.size() / 16;  // Or aliases of one long text would cost nothing.
    grow(bulk, 0);
    attach({.node = node, .weight = 1 + bulk}, anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(create(mark, NodeKind::kList, tag), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(create(mark, NodeKind::kMap, tag), anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override {
    settle_keys();
    end();
  }

 private:
  struct Subtree {
    std::uint32_t node = 0;
    std::size_t weight = 1;  ///< Nodes, with aliases written out.
    std::size_t height = 0;
  };
  struct Open {
    Subtree tree;
    YAML::anchor_t anchor;
    std::size_t first_child;
  };
  struct Pair {
    std::string_view text;
    std::size_t rank;
    Node key;
    Node value;
  };

  [[nodiscard]] std::uint32_t column_of(const YAML::Mark& mark) const {
    const int shift = mark.line == shifted_line_ ? static_cast<int>(kDocumentStart.size()) : 0;
    return std::max(mark.column - shift, 0) + 1;
  }
  [[nodiscard]] bool in_map() const { return Node(*document_, open_.back().tree.node).is(NodeKind::kMap); }
  [[nodiscard]] bool wants_key() const {
    return !open_.empty() && in_map() && (pending_.size() - open_.back().first_child) % 2 == 0;
  }

  /// yaml-cpp marks an empty value where the next thing starts. Its key, or its dash, is the better place.
  [[nodiscard]] YAML::Mark place_of_null(const YAML::Mark& next) const {
    if (open_.empty() || wants_key() || next.line == mark_.line) {
      return next;
    }
    YAML::Mark place = mark_;
    place.line += !in_map() && pending_.size() > open_.back().first_child ? 1 : 0;
    return place;
  }

  void arrive(const YAML::Mark& mark) {
    check_input();
    input_->note_progress();
    mark_ = mark;
  }

  void grow(std::size_t nodes, std::size_t height) {
    document_->expanded_nodes += nodes;
    if (document_->expanded_nodes > kMaxNodes) {
      fail(mark_,
           fmt::format("with its aliases written out, the file is over the limit of {} nodes", kMaxNodes));
    }
    if (open_.size() + height > kMaxNesting) {
      fail(mark_, fmt::format("the nesting is over the limit of {} levels", kMaxNesting));
    }
  }

  std::uint32_t create(const YAML::Mark& mark, NodeKind kind, const std::string& tag) {
    arrive(mark);
    if (root_) {
      fail(mark,
           "a second YAML document starts here (after `---`, or indented less than the first line); "
           "a file holds only one");
    }
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
      fail(mark, fmt::format("YAML takes {} for a tag; put it in quotes", shown(tag)));
    }
    grow(1, kind == NodeKind::kList || kind == NodeKind::kMap ? 1 : 0);
    document_->entries.push_back({.line = static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
                                  .column = column_of(mark),
                                  .file = static_cast<std::uint16_t>(document_->files.size() - 1),
                                  .kind = kind});
    return static_cast<std::uint32_t>(document_->entries.size() - 1);
  }

  void attach(const Subtree& tree, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      anchors_.resize(std::max(anchors_.size(), anchor + 1), {.weight = 0});
      anchors_[anchor] = tree;
    }
    if (open_.empty()) {
      root_ = tree.node;
      return;
    }
    if (const Node node(*document_, tree.node); wants_key() && !node.is(NodeKind::kScalar)) {
      node.fail("a key must be a word; if this is one, put it in quotes");
    }
    pending_.push_back(tree.node);
    Subtree& parent = open_.back().tree;
    parent.weight += tree.weight;
    parent.height = std::max(parent.height, tree.height + 1);
  }

  void begin(std::uint32_t node, YAML::anchor_t anchor) {
    open_.push_back({.tree = {.node = node, .height = 1}, .anchor = anchor, .first_child = pending_.size()});
  }

  void end() {
    const Open done = open_.back();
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

  /// Sorts the open map, refuses duplicates, and fills in what `<<` brings.
  void settle_keys() {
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
        pair.key.fail(fmt::format("duplicate key {}, first given on line {}; keep one", shown(pair.text),
                                  pairs_[i - 1].key.entry().line));
      }
      if (!repeats && pair.text != "<<") {
        pending_.insert(pending_.end(), {pair.key.index(), pair.value.index()});
      }
    }
  }

  Document* document_;
  MeteredInput* input_;
  int shifted_line_;
  YAML::Mark mark_;
  std::optional<std::uint32_t> root_;
  std::vector<Open> open_;
  std::vector<std::uint32_t> pending_;
  std::vector<Subtree> anchors_;
  std::vector<Pair> pairs_;
};

/// The parser trips far from an unclosed quote or pasted litter, so look from its last report to its error.
[[noreturn]] void explain(const YAML::Exception& error, const Builder& builder, std::string_view text) {
  builder.check_input();
  for (YAML::Mark at; !text.empty() && at.line <= error.mark.line; ++at.line) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (at.line < builder.last_mark().line || trim(line).starts_with('#')) {
      continue;
    }
    for (const auto& [litter, name] : {std::pair{"\u00A0", "a no-break space; type a plain one"},
                                       std::pair{"```", "a Markdown fence; remove it"}}) {
      if (line.find(litter) != std::string_view::npos) {
        at.column = static_cast<int>(line.find(litter));
        builder.fail(at, fmt::format("not valid YAML: this is {}", name));
      }
    }
    for (const std::string_view opening : {"\"", " '", "['"}) {
      if (line.find(opening) != std::string_view::npos && std::ranges::count(line, opening.back()) % 2 == 1) {
        at.column = static_cast<int>(line.rfind(opening.back()));
        builder.fail(at, "this quote is not closed on its line; add the closing quote");
      }
    }
  }
  builder.fail(error.mark, fmt::format("not valid YAML: {}; check the brackets and the indentation (spaces, "
                                       "not tabs), and quote map rows that are list items",
                                       shown(error.msg)));
}

}  // namespace

Node parse_yaml(Document& document, std::string text, const std::filesystem::path& file) {
  const int shifted_line = prepare_yaml(text, file);
  document.files.push_back(file);
  std::string& source = document.sources.emplace_back(std::move(text));

  MeteredInput input(source);
  std::istream stream(&input);
  Builder builder(document, input, shifted_line);
  try {
    YAML::Parser parser(stream);
    constexpr int kMostEmptyDocuments = 8;  // A stray comma reads as empty documents without end.
    for (int count = 0; parser.HandleNextDocument(builder); ++count) {
      if (count == kMostEmptyDocuments) {
        builder.fail(builder.last_mark(), "not valid YAML: there is a stray `,` or `---` after this");
      }
    }
  } catch (const YAML::Exception& error) {
    explain(error, builder, source);
  }
  builder.check_input();
  if (!builder.root()) {
    builder.OnNull({}, YAML::NullAnchor);
  }
  return {document, builder.root().value_or(0)};
}

}  // namespace navsim
