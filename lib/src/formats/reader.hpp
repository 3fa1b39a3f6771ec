// Deserialises YAML nodes into any type that has a field list.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>

#include "formats/document.hpp"
#include "formats/keys.hpp"
#include "formats/kinds.hpp"
#include "formats/text.hpp"

namespace navsim {

/// Reads a YAML map key by key, and remembers which keys were asked for so that finish() can refuse the rest.
class Keys {
 public:
  Keys(Node map, std::string_view what);

  [[nodiscard]] Node node() const { return map_; }
  /// The key's value, even if it is null.
  std::optional<Node> take(const Field& field);
  /// The value of an optional key, unless it is omitted.
  std::optional<Node> take(std::string_view name);
  /// Reports unknown keys, then missing ones. A misspelt key is reported once, not as both.
  /// Returns whether the map has been read without a mistake.
  bool finish() const;  // NOLINT(modernize-use-nodiscard): most callers need only the reports.

 private:
  /// Returns the known key that it may be a misspelling of.
  [[nodiscard]] std::string_view report_unknown(Node key) const;

  Node map_;
  std::string_view what_;
  std::vector<std::string_view> asked_;
  std::size_t found_ = 0;
  std::vector<std::string_view> missing_;
  std::size_t earlier_mistakes_;
};

/// Throws "`field` must be <wanted>, not <what the node is>".
[[noreturn]] void fail_as(Node node, const Field& field, std::string_view wanted);
[[nodiscard]] std::size_t read_choice(Node node, const Field& field, std::span<const std::string_view> choices);
/// 0xRRGGBB.
[[nodiscard]] std::uint32_t read_colour(Node node);
[[nodiscard]] Map read_grid(Node node);
[[nodiscard]] bool is_bug_file(Node node);
/// The bugs of `bugs: {file: ...}`: one for each query of a Moving AI list.
[[nodiscard]] std::vector<SpawnBug> read_listed_bugs(Node node, const Map& map);
/// Whether the node is to be taken as the name of a level's place, and not as a list of numbers.
[[nodiscard]] bool is_place_name(Node node);
/// Reads each blueprint file once, however many rooms use it.
[[nodiscard]] std::vector<Room> read_rooms(Node node);
[[nodiscard]] bool is_blueprint(Node root);
[[nodiscard]] Room read_blueprint(Node root);
/// The smallest map of open floor that holds the rooms, for a scenario with no `grid`.
[[nodiscard]] Map map_around(Node node, std::span<const Room> rooms);
[[nodiscard]] Expectation read_expectation(Node node, std::int32_t tick_rate);
/// With a log, a faulty list item still gets an entry, so indexes in the scenario match those in the file.
[[nodiscard]] Scenario read_scenario(Node root);
/// Finds the node that an error from World's constructor is about.
[[nodiscard]] Node locate(Node root, const SetupError& error);
/// A list's items. Refuses anything but a list or nothing.
[[nodiscard]] std::vector<Node> list_items(Node node, const Field& field);

class NodeReader {
 public:
  /// With `unchecked`, ranges and required keys are not enforced, and a value only has to fit its type.
  explicit NodeReader(bool unchecked = false) : unchecked_(unchecked) {}

  template <class T>
  [[nodiscard]] T as(Node node, const Field& field) const {
    T value{};
    read(node, value, field);
    return value;
  }

  /// Leaves `value` as it is if the key is absent, or is optional and null.
  template <class T>
  void member(Keys& keys, T& value, Field field) const {
    const bool is_optional = !field.is_required;
    field.is_required = field.is_required && !unchecked_;
    const std::optional<Node> node = keys.take(field);
    // An empty list differs from none here, and a key with nothing at all after it is an empty list.
    constexpr bool kMayBeEmpty = std::is_same_v<T, std::optional<std::vector<std::string>>>;
    if (node && !(is_optional && node->is_omitted() && !(kMayBeEmpty && node->entry().size == 0))) {
      node->try_read(field.name, [&] { read(*node, value, field); });
    }
  }

  /// Reads every field except `implied`, which the caller fills in, such as the `npc` of an NPC's own order.
  template <class T>
  void members(Keys& keys, T& value, std::string_view implied = {}) const {
    NodeReader reader = *this;
    if constexpr (std::is_same_v<T, Room> || std::is_same_v<T, AddProp>) {
      reader.in_room_ = keys.node();
    }
    for_fields(value, [&](auto& part, const Field& field) {
      if (field.name != implied) {
        reader.member(keys, part, field);
      }
    });
  }

  /// Reads a command or an order: `do` selects its kind, and the other keys are that kind's fields.
  template <class Variant>
  void action(Keys& keys, Variant& value, std::string_view implied = {}) const {
    const std::optional<Node> kind = keys.take(kDoKey.name);
    if (!kind) {
      keys.node().fail("this needs a `do`; " + suggest("", kKindNames<Variant>));
    }
    emplace_kind(value, read_choice(*kind, kDoKey, kKindNames<Variant>));
    std::visit([&](auto& chosen) { members(keys, chosen, implied); }, value);
  }

  /// A map from names to entries; the name goes into the entry's field `name_field`.
  template <class T>
  void named(Node node, std::vector<T>& entries, const Field& field, std::string_view name_field) const {
    const Keys all(node, field.name);
    for (std::size_t i = 0; i < node.size(); ++i) {
      T& entry = entries.emplace_back();
      node.value(i).try_read(field.name, [&] {
        for_fields(entry, [&](auto& part, const Field& inner) {
          if (inner.name == name_field) {
            read(node.key(i), part, inner);
          }
        });
        entry = starting_point(entry);
        Keys keys(node.value(i), field.name);
        members(keys, entry, name_field);
        keys.finish();
      });
    }
  }

  static void read(Node node, bool& value, const Field& field);
  static void read(Node node, char& value, const Field& field);
  static void read(Node node, std::string& value, const Field& field);
  static void read(Node node, std::uint64_t& value, const Field& field);
  void read(Node node, Duration& value, const Field& field) const;
  static void read(Node node, Map& value, const Field& /*field*/) { value = read_grid(node); }
  static void read(Node node, std::vector<Room>& value, const Field& /*field*/) { value = read_rooms(node); }
  void read(Node node, double& value, const Field& field) const;
  void read(Node node, Cell& value, const Field& field) const;
  void read(Node node, Position& value, const Field& field) const;
  void read(Node node, Area& value, const Field& field) const;
  void read(Node node, levels::TileIds& value, const Field& field) const;
  void read(Node node, NpcRef& value, const Field& field) const;
  void read(Node node, Order& value, const Field& field) const;
  /// Leaves `bugs: {file: ...}` for later, as that needs the map.
  void read(Node node, std::vector<SpawnBug>& value, const Field& field) const {
    if (node.is(NodeKind::kMap) && node.find("planner")) {
      node.fail(
          "`bugs` lists the bugs; `planner` goes under `settings`, as in `settings: {bugs: {planner: flow}}`");
    }
    if (!is_bug_file(node)) {
      list(node, value, field);
    }
  }
  void read(Node node, std::vector<Role>& value, const Field& field) const;
  void read(Node node, std::vector<Terrain>& value, const Field& field) const;
  void read(Node node, std::vector<TerrainFactor>& value, const Field& field) const;

  template <class T>
  void read(Node node, T& value, const Field& field) const {
    if constexpr (IsId<T>) {
      value = static_cast<T>(whole(node, field.in(1, kMaxId), 0, std::numeric_limits<std::uint32_t>::max()));
    } else if constexpr (Choice<T>) {
      value = static_cast<T>(read_choice(node, field, names_of(value)));
    } else if constexpr (std::is_integral_v<T>) {
      constexpr auto kMost = std::min<std::int64_t>(std::numeric_limits<T>::max(), std::int64_t{1} << 53U);
      value = static_cast<T>(whole(node, field, -kMost - 1, kMost));
    } else if constexpr (kIsA<T, std::optional>) {
      value.reset();
      if (!std::is_arithmetic_v<typename T::value_type> || lower_case(node.text()) != "none") {
        value = as<typename T::value_type>(node, field);
      }
    } else if constexpr (kIsA<T, std::vector>) {
      list(node, value, field);
    } else if constexpr (HasFields<T>) {
      Keys keys(node, field.name);
      members(keys, value);
      keys.finish();
    } else {
      expect_list(node, field, value.size(), value.size(), "a list of " + std::to_string(value.size()));
      for (std::size_t i = 0; i < value.size(); ++i) {
        read(node.item(i), value.at(i), field);
      }
    }
  }

 private:
  template <class T>
  void list(Node node, std::vector<T>& values, const Field& field) const {
    constexpr bool kIsWord = std::is_same_v<T, std::string> || std::is_same_v<T, NpcRef>;
    values.clear();
    if (std::is_same_v<T, Cell> && node.is(NodeKind::kList) && node.size() > 1 &&
        !is_place_name(node.item(0)) && parse_number(node.item(0).text())) {
      node.fail("`" + std::string(field.name) +
                "` is a list of cells; put one cell in two pairs of brackets, as in [[5, 2]]");
    }
    for (const Node item : kIsWord&& node.is(NodeKind::kScalar) ? node.items() : list_items(node, field)) {
      // Reserve only after one good item, so that a huge list of the wrong thing is refused in little memory.
      if (values.size() == 1 && node.mistake_count() == 0) {
        values.reserve(node.size());
      }
      item.try_read(field.name, [&] { read(item, values.emplace_back(), field); });
    }
    if (values.empty() && field.is_required && kIsWord) {
      fail_as(node, field, "a name, or a list of at least one");
    }
  }

  /// `low` and `high` are what the type holds; the field may allow less.
  [[nodiscard]] std::int64_t whole(Node node, const Field& field, std::int64_t low, std::int64_t high) const;
  [[nodiscard]] std::int32_t coordinate(Node list, std::size_t index, const Field& field) const;
  static void expect_list(Node node, const Field& field, std::size_t least, std::size_t most,
                          std::string_view wanted);
  /// The cell of a named place, counted from the corner of the room if one is being read.
  [[nodiscard]] Cell named_cell(Node name) const;

  bool unchecked_;
  std::optional<Node> in_room_;  ///< The room, or the `add_prop`, that is being read.
};

}  // namespace navsim
