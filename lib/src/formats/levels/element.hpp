// The files of a level, each as a tree of elements. JSON is read into the same tree as XML, so that one reader
// serves both of Tiled's formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/levels/shapes.hpp"

namespace pugi {
struct xml_node_struct;
}  // namespace pugi

namespace navsim::levels {

inline constexpr std::size_t kMaxLevelBytes = std::size_t{128} << 20U;  ///< With the files that it names.
inline constexpr double kFurthestPixel = 1e12;

struct ParsedFile;

/// An XML element, or a JSON object. In JSON, a member that is an object is a child, and a list of objects is a
/// run of children, named by their key. Any other member is an attribute: a list has its items joined by
/// commas, and a null is absent. An element that does not exist has no attributes and no children.
class Element {
 public:
  Element() = default;
  Element(const ParsedFile* file, pugi::xml_node_struct* node) : file_(file), node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is_json() const;
  [[nodiscard]] const std::filesystem::path& file() const;
  [[nodiscard]] std::string_view tag() const;
  /// The text between an XML element's tags.
  [[nodiscard]] std::string_view content() const;
  [[nodiscard]] Element child(const char* tag) const;
  /// With no `tag`, all of them.
  [[nodiscard]] std::vector<Element> children(std::string_view tag = {}) const;
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> attributes() const;

  [[nodiscard]] bool has(const char* key) const;
  /// Empty if it is absent.
  [[nodiscard]] std::string_view text(const char* key) const;
  [[nodiscard]] bool flag(const char* key) const { return text(key) == "1" || text(key) == "true"; }
  // These throw InputError if the value is out of range, or is absent and has no fallback.
  /// Text of a bounded length, in Unicode's normal form C.
  [[nodiscard]] std::string name(const char* key) const;
  [[nodiscard]] double number(const char* key, std::optional<double> fallback = {}) const;
  [[nodiscard]] std::int64_t whole(const char* key, std::int64_t low, std::int64_t high,
                                   std::optional<std::int64_t> fallback = {}) const;
  /// Numbers with commas or blanks between them, taken as x and y in turn.
  [[nodiscard]] std::vector<Pixels> points(const char* key) const;
  [[nodiscard]] Pixels point(const char* key, std::optional<Pixels> fallback = {}) const;

  /// Throws InputError with the element's line, or in JSON with the names of the objects that lead to it.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  const ParsedFile* file_ = nullptr;
  pugi::xml_node_struct* node_ = nullptr;
};

/// Whether there is no such file as an attribute names.
[[nodiscard]] bool names_missing_file(Element from, const char* key);
/// Throws InputError for such a file. `noun` says what it is.
[[noreturn]] void fail_as_missing(Element from, const char* key, std::string_view noun);

/// Reads and keeps the files of one level, within limits that count them all together. Throws InputError.
class LevelFiles {
 public:
  /// Each file that another names is added to `named`.
  explicit LevelFiles(std::set<std::filesystem::path>& named) : named_(&named) {}

  /// The root element. Whether the file is XML or JSON is told from its first character.
  [[nodiscard]] Element open(const std::filesystem::path& file);
  /// The file that an attribute names, relative to its own. `noun` says what it is, in case it is missing.
  [[nodiscard]] Element follow(Element from, const char* key, std::string_view noun);

  /// Counts toward kMaxThings.
  void add_thing(Element at);
  /// Counts toward kMaxLayers.
  void add_layer(Element at);
  /// Counts toward kMaxTiles.
  void add_tiles(Element at, std::int64_t count);

 private:
  std::set<std::filesystem::path>* named_;
  std::map<std::filesystem::path, std::shared_ptr<const ParsedFile>> files_;
  std::size_t bytes_ = 0;
  std::size_t nodes_ = 0;
  std::size_t things_ = 0;
  std::size_t layers_ = 0;
  std::int64_t tiles_ = 0;
};

}  // namespace navsim::levels
