#include "formats/document.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include <navsim/scenario.hpp>

#include "formats/keys.hpp"
#include "formats/read_level.hpp"
#include "formats/text.hpp"

namespace navsim {
namespace {

bool is_grid_source(std::string_view key) { return std::ranges::count(kGridSources, key, &Field::name) != 0; }

/// Runs before other checks, which would refuse a newer file for its unknown keys and not for its version.
void check_version(Node root) {
  const std::optional<Node> version = root.find("version");
  if (version && parse_number(version->text()).value_or(0) > kScenarioVersion) {
    version->fail(fmt::format("version {} is newer than this navsim, which reads version {}; upgrade navsim",
                              shown(version->text()), kScenarioVersion));
  }
}

/// Merges a file with those that it includes. Each is read once, however often it is included.
class IncludeResolver {
 public:
  explicit IncludeResolver(Document& document) : document_(&document) {}

  Node add(std::string text, const std::filesystem::path& file) {
    bytes_ += text.size();
    if (bytes_ > kMaxScenarioBytes) {
      fail_at(file, 1, 1, fmt::format("the scenario is over the limit of {} MiB", kMaxScenarioBytes >> 20U));
    }
    const Node root = parse_yaml(*document_, std::move(text), file);
    if (root.is(NodeKind::kNull) && !open_.empty()) {
      return parse_yaml(*document_, "{}", file);  // An include may be all comments.
    }
    if (!root.is(NodeKind::kMap)) {
      root.fail(fmt::format("{}; a scenario has keys such as `ticks:` and `grid:`",
                            root.is(NodeKind::kNull) ? "the file says nothing" : "this is not a set of keys"));
    }
    check_version(root);
    const std::optional<Node> names = root.find("include");
    if (!names) {
      return root;
    }
    std::error_code ignored;
    open_.push_back(std::filesystem::weakly_canonical(file, ignored));
    std::optional<Node> base;
    for (const Node name : names->items()) {
      const Node included = include(name);
      base = base ? merge(*base, included, "") : included;
    }
    open_.pop_back();
    return base ? merge(*base, root, "") : root;
  }

 private:
  static constexpr std::size_t kMaxIncludes = 1000;

  Node include(Node name) {
    if (open_.size() >= kMaxNesting || ++includes_ > kMaxIncludes) {
      name.fail(fmt::format("includes are over the limit of {} deep or {} in all", kMaxNesting, kMaxIncludes));
    }
    const std::filesystem::path file = named_file(name);
    const std::filesystem::path identity = std::filesystem::weakly_canonical(file);
    if (std::ranges::count(open_, identity) != 0) {
      name.fail(fmt::format("{} includes this file in turn; break the cycle", shown(name.text())));
    }
    if (const auto found = done_.find(identity); found != done_.end()) {
      return found->second;
    }
    return done_.emplace(identity, add(read_file(file, kMaxScenarioBytes), file)).first->second;
  }

  /// Maps merge key by key; anything else is replaced. `place` is the parent's key, empty at the root.
  Node merge(Node base, Node over, std::string_view place) {
    if (!base.is(NodeKind::kMap) || !over.is(NodeKind::kMap)) {
      return over;
    }
    document_->expanded_nodes += 2 * (base.size() + over.size());
    if (document_->expanded_nodes > kMaxNodes) {
      over.fail(fmt::format("the includes come to over the limit of {} nodes", kMaxNodes));
    }
    std::map<std::string_view, std::pair<Node, Node>> pairs;
    bool has_own_cells = false;
    for (std::size_t i = 0; i < over.size(); ++i) {
      pairs.try_emplace(over.key(i).text(), over.key(i), over.value(i));
      has_own_cells = has_own_cells ||
                      (place == "grid" && is_grid_source(over.key(i).text()) && !over.value(i).is_omitted());
    }
    for (std::size_t i = 0; i < base.size(); ++i) {
      const std::string_view key = base.key(i).text();
      // An included level's rules also serve another file, but not rows.
      const bool is_of_map =
          is_grid_source(key) || (std::ranges::count(kLevelOnlyKeys, key) != 0 && !over.find("file"));
      if ((has_own_cells && is_of_map) || (place.empty() && key == "name")) {
        continue;
      }
      const auto [pair, is_new] = pairs.try_emplace(key, base.key(i), base.value(i));
      if (!is_new) {
        pair->second.second = merge(base.value(i), pair->second.second, key);
      }
    }
    Document::Entry merged = over.entry();
    merged.begin = static_cast<std::uint32_t>(document_->children.size());
    merged.size = static_cast<std::uint32_t>(2 * pairs.size());
    for (const auto& [key, pair] : pairs) {
      document_->children.push_back(pair.first.index());
      document_->children.push_back(pair.second.index());
    }
    document_->entries.push_back(merged);
    return {*document_, static_cast<std::uint32_t>(document_->entries.size() - 1)};
  }

  Document* document_;
  std::size_t bytes_ = 0;
  std::size_t includes_ = 0;
  std::vector<std::filesystem::path> open_;
  std::map<std::filesystem::path, Node> done_;
};

}  // namespace

std::string_view Node::text() const {
  return is(NodeKind::kScalar) ? std::string_view(document_->scalars).substr(entry().begin, entry().size) : "";
}

std::size_t Node::size() const {
  if (is(NodeKind::kMap)) {
    return entry().size / 2;
  }
  return is(NodeKind::kList) ? entry().size : 0;
}

std::optional<Node> Node::find(std::string_view name) const {
  const std::optional<Node> found = find_even_null(name);
  return found && found->is_omitted() ? std::nullopt : found;
}

std::optional<Node> Node::find_even_null(std::string_view name) const {
  const std::size_t pairs = is(NodeKind::kMap) ? size() : 0;
  for (std::size_t i = 0; i < pairs; ++i) {
    if (key(i).text() == name) {
      return value(i);
    }
  }
  return std::nullopt;
}

Node Node::find_nearest(std::string_view path) const {
  const std::size_t dot = path.find('.');
  const std::optional<Node> next = find_even_null(path.substr(0, dot));
  return next && dot != std::string_view::npos ? next->find_nearest(path.substr(dot + 1))
                                               : next.value_or(*this);
}

std::vector<Node> Node::items() const {
  std::vector<Node> nodes(is(NodeKind::kScalar) || is(NodeKind::kMap) ? 1 : 0, *this);
  for (std::size_t i = 0; is(NodeKind::kList) && i < size(); ++i) {
    nodes.push_back(item(i));
  }
  return nodes;
}

void Node::fail(std::string_view message) const { fail_at(file(), entry().line, entry().column, message); }

void Node::report(std::string_view message) const {
  record(LocatedError(
      {.file = file(), .line = entry().line, .column = entry().column, .message = std::string(message)}));
  document_->faulty.insert(index_);
}

void Node::warn(std::string_view message) const {
  std::vector<Mistake>& warnings = document_->warnings;
  if (warnings.size() < kMaxWarnings && std::ranges::count(warnings, message, &Mistake::message) == 0) {
    warnings.push_back(
        {.file = file(), .line = entry().line, .column = entry().column, .message = std::string(message)});
  }
}

void Node::record(const LocatedError& error) const {
  if (document_->log == nullptr) {
    throw LocatedError(error.mistake);
  }
  document_->log->add(error.mistake);
}

void Node::poison(std::string_view key) const {
  if (document_->log != nullptr) {
    document_->log->poison(key);
  }
}

bool Node::skip_if_poisoned(std::initializer_list<std::string_view> keys) const {
  return document_->log != nullptr && document_->log->skip_if_poisoned(keys);
}

Node parse_with_includes(Document& document, std::string text, const std::filesystem::path& file) {
#ifndef __EMSCRIPTEN__
  refuse_level_as_scenario(file);
#endif
  return IncludeResolver(document).add(std::move(text), file);
}

std::filesystem::path named_file(Node name) {
  if (name.text().empty()) {
    name.fail("expected a file name");
  }
#ifdef __EMSCRIPTEN__
  // This also lets the linker drop the readers of levels, and their libraries.
  name.fail("WebAssembly reads no other files; `navsim bundle` writes the scenario as one that stands alone");
#endif
  std::string written(name.text());
  std::ranges::replace(written, '\\', '/');
  std::filesystem::path file = name.file().parent_path() / written;
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
    name.fail(fmt::format("there is no file {}; {}", shown(name.text()), file_hint(file, written)));
  }
  name.document().named.insert(file);
  return file;
}

}  // namespace navsim
