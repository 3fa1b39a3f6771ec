// YAML as a flat tree that remembers where each node was written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/mistakes.hpp"

namespace navsim {

enum class NodeKind : std::uint8_t { kNull, kScalar, kList, kMap };
enum class ScalarStyle : std::uint8_t { kPlain, kQuoted, kBlock };

/// The nodes of a file and of those it includes. An alias shares its anchor's node. Keys are in lower
/// case, but for those of one character, and a map keeps them sorted.
struct Document {
  struct Entry {
    std::uint32_t begin = 0;  ///< In `scalars`, or in `children`, where a map has keys and values in turn.
    std::uint32_t size = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
    std::uint16_t file = 0;
    NodeKind kind = NodeKind::kNull;
    ScalarStyle style = ScalarStyle::kPlain;
  };

  std::deque<Entry> entries{};  // A deque never holds two copies of itself while it grows.
  std::deque<std::uint32_t> children{};
  std::string scalars{};
  std::vector<std::filesystem::path> files{};
  std::deque<std::string> sources{};
  std::size_t expanded_nodes = 0;

  // What reading it leaves behind.
  MistakeLog* log = nullptr;                        ///< With none, the first mistake is thrown.
  mutable std::set<std::uint32_t> faulty{};         ///< The nodes that have a mistake at or below them.
  mutable std::set<std::filesystem::path> named{};  ///< The files that named_file() has found.
};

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
  /// A list's items, or a map's pairs.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Node item(std::size_t i) const { return {*document_, document_->children[entry().begin + i]}; }
  [[nodiscard]] Node key(std::size_t i) const { return item(2 * i); }
  [[nodiscard]] Node value(std::size_t i) const { return item(2 * i + 1); }
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;
  /// The deepest node along a dotted path of keys.
  [[nodiscard]] Node toward(std::string_view path) const;
  /// A list's items; anything else stands for a list of itself, and null for an empty one.
  [[nodiscard]] std::vector<Node> items() const;

  /// Throws InputError.
  [[noreturn]] void fail(std::string_view message) const;
  /// The same, unless there is a log to take the mistake.
  void report(std::string_view message) const;
  /// Runs `read`. With a log, a mistake that it throws ends there, and puts `key` in doubt.
  void attempt(std::string_view key, const auto& read) const {
    const std::size_t before = mistake_count();
    try {
      read();
    } catch (const PlacedError& error) {
      record(error);
      doubt(key);
    }
    if (mistake_count() != before) {
      document_->faulty.insert(index_);
    }
  }
  [[nodiscard]] bool is_faulty() const { return document_->faulty.contains(index_); }
  /// In the whole log.
  [[nodiscard]] std::size_t mistake_count() const {
    return document_->log == nullptr ? 0 : document_->log->count();
  }
  /// See MistakeLog.
  void doubt(std::string_view key) const;
  [[nodiscard]] bool skips(std::initializer_list<std::string_view> keys) const;

 private:
  void record(const PlacedError& error) const;

  const Document* document_;
  std::uint32_t index_;
};

inline constexpr std::string_view kRowTakenForComment =
    "YAML took this row for a comment; indent it like the other rows, or quote the rows in a list";

/// Adds one file's only document. Throws InputError.
[[nodiscard]] Node parse_yaml(Document& document, std::string text, const std::filesystem::path& file);
/// The same for a scenario, with the files under `include` merged in.
[[nodiscard]] Node parse_with_includes(Document& document, std::string text, const std::filesystem::path& file);
/// The file that a scalar names, relative to the file that it is in. It exists.
[[nodiscard]] std::filesystem::path named_file(Node name);

}  // namespace navsim
