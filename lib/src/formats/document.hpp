// A parsed YAML file: a tree, stored in flat arrays, whose nodes know their file, line and column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/mistakes.hpp"

namespace navsim {

enum class NodeKind : std::uint8_t { kNull, kScalar, kList, kMap };
/// kCommentedOut is for a null such as that of `key: #1`, where YAML has taken the value for a comment.
enum class ScalarStyle : std::uint8_t { kPlain, kQuoted, kBlock, kCommentedOut };

inline constexpr std::size_t kMaxWarnings = 20;

/// The nodes of a file and of those it includes. An alias shares its anchor's node. A map's keys
/// are sorted, and those longer than one character are in lower case.
struct Document {
  struct Entry {
    std::uint32_t begin = 0;  ///< An index into `scalars` or `children`. A map's keys and values alternate.
    std::uint32_t size = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    std::uint16_t file = 0;
    NodeKind kind = NodeKind::kNull;
    ScalarStyle style = ScalarStyle::kPlain;
  };

  std::deque<Entry> entries{};  // A vector would need twice the memory while it grows.
  std::deque<std::uint32_t> children{};
  std::string scalars{};
  std::vector<std::filesystem::path> files{};
  std::deque<std::string> sources{};
  std::size_t expanded_nodes = 0;  ///< The count of nodes if each alias were a copy, which is limited.

  // These are filled in while the tree is read into a scenario.
  MistakeLog* log = nullptr;                        ///< If null, the first mistake is thrown.
  mutable std::set<std::uint32_t> faulty{};         ///< The nodes that have a mistake at or below them.
  mutable std::set<std::filesystem::path> named{};  ///< The files that named_file() has found.
  mutable std::vector<Mistake> warnings{};
  /// The NPCs' names and tags that look like ids, each with whether an NPC has that id too.
  mutable std::map<std::string, bool, std::less<>> numeric_names{};
  mutable std::shared_ptr<const levels::Places> places{};           ///< Null unless the grid is a level.
  mutable std::map<std::string, Cell, std::less<>> room_corners{};  ///< By the room's id.
};

/// A handle to one node of a Document.
class Node {
 public:
  Node(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] std::uint32_t index() const { return index_; }
  [[nodiscard]] const Document::Entry& entry() const { return document_->entries[index_]; }
  [[nodiscard]] bool is(NodeKind kind) const { return entry().kind == kind; }
  [[nodiscard]] const std::filesystem::path& file() const { return document_->files[entry().file]; }
  [[nodiscard]] std::string_view source() const { return document_->sources[entry().file]; }

  /// Empty unless it is a scalar.
  [[nodiscard]] std::string_view text() const;
  /// The number of a list's items or of a map's pairs.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Node item(std::size_t i) const { return {*document_, document_->children[entry().begin + i]}; }
  [[nodiscard]] Node key(std::size_t i) const { return item(2 * i); }
  [[nodiscard]] Node value(std::size_t i) const { return item(2 * i + 1); }
  /// Whether it is a null, which is how programs write a key that they have no value for.
  [[nodiscard]] bool is_omitted() const {
    return is(NodeKind::kNull) && entry().style != ScalarStyle::kCommentedOut;
  }
  /// A key's value, unless that is omitted.
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;
  [[nodiscard]] std::optional<Node> find_even_null(std::string_view name) const;
  /// Follows a path of keys such as `order.target`, and returns the last node on it that exists.
  [[nodiscard]] Node find_nearest(std::string_view path) const;
  /// A list's items. A scalar or a map counts as a list of one, and null as an empty list.
  [[nodiscard]] std::vector<Node> items() const;

  /// Throws InputError at this node's place.
  [[noreturn]] void fail(std::string_view message) const;
  /// Adds the mistake to the document's log and returns. With no log, it throws like fail().
  void report(std::string_view message) const;
  /// Adds to the document's warnings, unless it has this message already, or kMaxWarnings.
  void warn(std::string_view message) const;
  /// Runs `read`. If that throws a mistake and there is a log, logs it, poisons `key` and returns.
  void try_read(std::string_view key, const auto& read) const {
    const std::size_t before = mistake_count();
    try {
      read();
    } catch (const LocatedError& error) {
      record(error);
      poison(key);
    }
    if (mistake_count() != before) {
      document_->faulty.insert(index_);
    }
  }
  [[nodiscard]] bool is_faulty() const { return document_->faulty.contains(index_); }
  /// The number of mistakes logged so far, at any node.
  [[nodiscard]] std::size_t mistake_count() const {
    return document_->log == nullptr ? 0 : document_->log->count();
  }
  /// See MistakeLog.
  void poison(std::string_view key) const;
  [[nodiscard]] bool skip_if_poisoned(std::initializer_list<std::string_view> keys) const;

 private:
  void record(const LocatedError& error) const;

  const Document* document_;
  std::uint32_t index_;
};

inline constexpr std::string_view kRowTakenForComment =
    "YAML took this row for a comment; indent it like the other rows, or quote the rows in a list";

/// Parses one file into `document` and returns its root. Throws InputError.
[[nodiscard]] Node parse_yaml(Document& document, std::string text, const std::filesystem::path& file);
/// The same for a scenario, with the files under `include` merged in.
[[nodiscard]] Node parse_with_includes(Document& document, std::string text, const std::filesystem::path& file);
/// The file that a scalar names, relative to the scalar's own file. Throws InputError if there is none.
[[nodiscard]] std::filesystem::path named_file(Node name);

}  // namespace navsim
