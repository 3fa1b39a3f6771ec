// From libyaml's events to a Document, within the limits.
#include <algorithm>
#include <map>
#include <new>
#include <tuple>

#include <fmt/format.h>
#include <yaml.h>

#include <navsim/scenario.hpp>

#include "formats/document.hpp"
#include "formats/text.hpp"
#include "formats/yaml_errors.hpp"
#include "formats/yaml_input.hpp"

namespace navsim {
namespace {

constexpr std::size_t kMostKeys = 100'000;

std::string_view view_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class Builder {
 public:
  explicit Builder(Document& document) : document_(&document) {}

  void add(const yaml_event_t& event) {
    mark_ = event.start_mark;
    if (event.type == YAML_SCALAR_EVENT) {
      scalar(event);
    } else if (event.type == YAML_ALIAS_EVENT) {
      alias(view_of(event.data.alias.anchor));
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
      begin(NodeKind::kList, event.data.sequence_start);
    } else if (event.type == YAML_MAPPING_START_EVENT) {
      begin(NodeKind::kMap, event.data.mapping_start);
    } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
      end();
    }
  }

  [[nodiscard]] Node root() {
    if (!root_) {
      mark_ = {};
      root_ = create(NodeKind::kNull, "");
    }
    return {*document_, *root_};
  }

 private:
  struct Subtree {
    std::uint32_t node = 0;
    std::size_t weight = 1;  ///< Nodes, with aliases written out. 0 for an anchor that is still open.
    std::size_t height = 0;
  };
  struct Open {
    Subtree tree;
    Subtree* anchor;
    std::size_t first_child;
    bool is_map;
  };
  struct Pair {
    std::string_view text;
    std::size_t rank;
    Node key;
    Node value;
  };

  [[noreturn]] void fail(std::string_view message) const {
    fail_at(document_->files.back(), mark_.line + 1, mark_.column + 1, message);
  }
  [[nodiscard]] bool wants_key() const {
    return !open_.empty() && open_.back().is_map && (pending_.size() - open_.back().first_child) % 2 == 0;
  }

  Subtree* open_anchor(const yaml_char_t* name) {
    return name == nullptr ? nullptr : &(anchors_[std::string(view_of(name))] = {.weight = 0});
  }

  void scalar(const yaml_event_t& event) {
    const auto& given = event.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(given.value), given.length);
    const bool is_plain = given.style == YAML_PLAIN_SCALAR_STYLE;
    const bool is_key = wants_key();
    const bool is_null = is_plain && !is_key && given.tag == nullptr &&
                         (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
    if (is_null && root_) {
      return;  // A `---` with nothing after it.
    }
    const std::uint32_t node = create(is_null ? NodeKind::kNull : NodeKind::kScalar, view_of(given.tag));
    Document::Entry& entry = document_->entries.back();
    entry.begin = static_cast<std::uint32_t>(document_->scalars.size());
    entry.size = static_cast<std::uint32_t>(text.size());
    if (!is_plain) {
      entry.style = given.style == YAML_LITERAL_SCALAR_STYLE ? ScalarStyle::kBlock : ScalarStyle::kQuoted;
    }
    is_key&& text.size() > 1 ? document_->scalars += lower_case(text) : document_->scalars += text;
    const std::size_t bulk = text.size() / 16;  // Or aliases of one long text would cost nothing.
    grow(bulk, 0);
    attach({.node = node, .weight = 1 + bulk}, open_anchor(given.anchor));
  }

  void alias(std::string_view name) {
    const auto found = anchors_.find(name);
    if (root_ || found == anchors_.end()) {
      fail(root_ ? std::string(kSecondDocument)
                 : fmt::format(
                       "there is no anchor {} earlier in this file; add it, or quote text that starts with `*`",
                       shown(name)));
    }
    if (found->second.weight == 0) {
      fail("this alias is inside its own anchor; an anchor must be complete before it is used");
    }
    grow(found->second.weight, found->second.height);
    attach(found->second, nullptr);
  }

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
      fail(kSecondDocument);
    }
    if (!tag.empty() && !tag.starts_with("tag:yaml.org,2002:")) {
      fail(fmt::format("YAML takes {} for a tag; put it in quotes", shown(tag)));
    }
    grow(1, kind == NodeKind::kList || kind == NodeKind::kMap ? 1 : 0);
    document_->entries.push_back({.line = static_cast<std::uint32_t>(mark_.line + 1),
                                  .column = static_cast<std::uint32_t>(mark_.column + 1),
                                  .file = static_cast<std::uint16_t>(document_->files.size() - 1),
                                  .kind = kind});
    return static_cast<std::uint32_t>(document_->entries.size() - 1);
  }

  void attach(const Subtree& tree, Subtree* anchor) {
    if (anchor != nullptr) {
      *anchor = tree;
    }
    if (open_.empty()) {
      root_ = tree.node;
      return;
    }
    if (const Node node(*document_, tree.node); wants_key() && !node.is(NodeKind::kScalar)) {
      node.fail("a key must be a word; if this is one, put it in quotes");
    }
    pending_.push_back(tree.node);
    if (open_.back().is_map && pending_.size() - open_.back().first_child > 2 * kMostKeys) {
      fail(fmt::format("this is over the limit of {} keys side by side", kMostKeys));
    }
    Subtree& parent = open_.back().tree;
    parent.weight += tree.weight;
    parent.height = std::max(parent.height, tree.height + 1);
  }

  void begin(NodeKind kind, const auto& given) {
    open_.push_back({.tree = {.node = create(kind, view_of(given.tag)), .height = 1},
                     .anchor = open_anchor(given.anchor),
                     .first_child = pending_.size(),
                     .is_map = kind == NodeKind::kMap});
  }

  void end() {
    const Open done = open_.back();
    if (done.is_map) {
      settle_keys();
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
        pair.key.report(fmt::format("duplicate key {}, first given on line {}; keep one", shown(pair.text),
                                    pairs_[i - 1].key.entry().line));
      }
      if (!repeats && pair.text != "<<") {
        pending_.insert(pending_.end(), {pair.key.index(), pair.value.index()});
      }
    }
  }

  Document* document_;
  yaml_mark_t mark_{};
  std::optional<std::uint32_t> root_;
  std::vector<Open> open_;
  std::vector<std::uint32_t> pending_;
  std::map<std::string, Subtree, std::less<>> anchors_;
  std::vector<Pair> pairs_;
};

class Parser {
 public:
  Parser(std::string_view text, std::filesystem::path file) : text_(text), file_(std::move(file)) {
    if (yaml_parser_initialize(&parser_) == 0) {
      throw std::bad_alloc();
    }
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()), text.size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  void feed(Builder& builder) {
    std::size_t last_good_line = 0;
    while (event_.type != YAML_STREAM_END_EVENT) {
      yaml_event_delete(&event_);
      if (yaml_parser_parse(&parser_, &event_) == 0) {
        explain_yaml_error(parser_, text_, file_, last_good_line);
      }
      builder.add(event_);
      const bool is_written = event_.end_mark.index > event_.start_mark.index;  // Others are only implied.
      last_good_line = is_written ? event_.start_mark.line : last_good_line;
    }
  }

 private:
  std::string_view text_;
  std::filesystem::path file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

}  // namespace

Node parse_yaml(Document& document, std::string text, const std::filesystem::path& file) {
  document.files.push_back(file);
  Builder builder(document);
  Parser(document.sources.emplace_back(tidy_yaml(std::move(text))), file).feed(builder);
  return builder.root();
}

}  // namespace navsim
