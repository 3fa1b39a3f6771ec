// Serialises any type that has a field list as one line of JSON or YAML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>

#include "formats/kinds.hpp"
#include "math/colour.hpp"
#include "world/field_walk.hpp"

namespace navsim {

/// YAML is for people: it has spaces and fewer quotes, and leaves out default values.
enum class Syntax : std::uint8_t { kJson, kYaml };

class TextWriter {
 public:
  TextWriter(std::string& out, Syntax syntax) : out_(&out), is_yaml_(syntax == Syntax::kYaml) {}

  template <class T>
  [[nodiscard]] static std::string text_of(const T& value, Syntax syntax) {
    std::string text;
    TextWriter(text, syntax).write(value);
    return text;
  }

  void raw(std::string_view text) { *out_ += text; }
  /// Writes a comma, unless a bracket has just opened.
  void separate();
  void key(std::string_view name);
  /// Writes six decimals, which is enough to tell any two fixed-point values apart.
  void rounded(double value);
  /// Writes one agent's value in one column of the state table.
  void cell(const Column& column, std::size_t row);

  template <class T>
  void member(std::string_view name, const T& value) {
    if constexpr (kIsA<T, std::optional>) {
      if (!value) {
        return;
      }
    }
    key(name);
    write(value);
  }

  /// Writes every field, except absent ones and an empty `label`.
  template <class T>
  void members(const T& value) {
    for_fields(value, [&]<class Part>(const Part& part, const Field& field) {
      if constexpr (std::is_same_v<Part, std::string>) {
        if (field.name == "label" && part.empty()) {
          return;
        }
      }
      member(field.name, part);
    });
  }

  /// Writes the required fields and those that differ from `defaults`, except the one named `implied`.
  template <class T>
  void changes(const T& value, const T& defaults, std::string_view implied = {}) {
    for_field_pairs(value, defaults, [&](const auto& part, const auto& default_part, const Field& field) {
      const std::string text = changed_text(part, default_part);
      if (field.name != implied && (field.is_required || text != changed_text(default_part, default_part))) {
        key(field.name);
        raw(text);
      }
    });
  }

  template <class T>
  [[nodiscard]] static std::string changed_text(const T& value, const T& defaults) {
    if constexpr (HasFields<T>) {
      std::string text = "{";
      TextWriter(text, Syntax::kYaml).changes(value, defaults);
      return text + "}";
    } else {
      return text_of(value, Syntax::kYaml);
    }
  }

  /// Writes a command or an order: `do`, and then that kind's fields.
  template <class Variant>
  void action(const Variant& value, std::string_view implied = {}) {
    member("do", kind_name(value));
    std::visit([&]<class Kind>(const Kind& chosen) { changes(chosen, Kind{}, implied); }, value);
  }

  void write(bool value) { raw(value ? "true" : "false"); }
  void write(char value) { write(std::string_view(&value, 1)); }
  void write(const std::string& value) { write(std::string_view(value)); }
  void write(std::string_view value);
  void write(std::int64_t value);
  void write(std::uint64_t value);
  void write(double value);
  void write(Duration value);
  void write(Cell value);
  void write(Position value);
  void write(Area value);
  void write(const NpcRef& value);
  void write(const Squad& value);
  void write(const Order& value);
  void write(const Event& value);
  void write(const std::vector<TerrainFactor>& value);

  template <class T>
  void write(const T& value) {
    if constexpr (IsId<T> || std::is_integral_v<T>) {
      write(static_cast<std::int64_t>(value));
    } else if constexpr (Choice<T>) {
      // A game can queue a command with any number in an enum, and a recording keeps it.
      static_cast<std::size_t>(value) < names_of(value).size() ? write(name_of(value))
                                                               : write(static_cast<std::int64_t>(value));
    } else if constexpr (kIsA<T, std::optional>) {
      value ? write(*value) : raw(is_yaml_ ? "none" : "null");
    } else if constexpr (HasFields<T>) {
      raw("{");
      is_yaml_ ? changes(value, T{}) : members(value);
      raw("}");
    } else {
      list(value);
    }
  }

 private:
  template <class Range>
  void list(const Range& items) {
    raw("[");
    for (const auto& item : items) {
      separate();
      write(item);
    }
    raw("]");
  }
  void end_point(std::int32_t level);

  std::string* out_;
  bool is_yaml_;
};

struct FieldJson {
  std::string_view name;
  std::string json;  ///< `null` if it is absent.
};

/// The value's fields as JSON, without the diagnostic ones that are marked `is_inner`.
template <HasFields T>
[[nodiscard]] std::vector<FieldJson> fields_json(const T& value) {
  std::vector<FieldJson> fields;
  for_fields(value, [&](const auto& part, const Field& field) {
    if (!field.is_inner) {
      fields.push_back({.name = field.name, .json = TextWriter::text_of(part, Syntax::kJson)});
    }
  });
  return fields;
}

[[nodiscard]] std::vector<FieldJson> observable_fields(const Event& event);
/// Writes the member `npcs` or `bugs` of a line of the tick log.
void append_table(TextWriter& writer, const Table& table);
[[nodiscard]] std::string cell_json(const Column& column, std::size_t row);
/// The column's name up to its dot: "pos" for "pos.x".
[[nodiscard]] inline std::string_view stem_of(const Column& column) {
  return column.name.substr(0, column.name.find('.'));
}

}  // namespace navsim
