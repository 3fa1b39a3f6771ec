// From anything that has a field list to one line of JSON or YAML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>

#include "formats/kinds.hpp"

namespace navsim {

/// YAML is for people: it has spaces, fewer quotes, and leaves out what goes without saying.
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
  /// A comma, unless a bracket has just opened.
  void separate();
  void key(std::string_view name);
  /// Rounded to six decimals, which tell any two Fixed apart.
  void rounded(double value);
  /// One agent's value of one column.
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

  /// Every field that has something to say.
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

  /// The required fields, and those that differ from `usual`; never `implied`.
  template <class T>
  void changes(const T& value, const T& usual, std::string_view implied = {}) {
    std::vector<const void*> usual_parts;
    for_fields(usual, [&](const auto& part, const Field& /*field*/) { usual_parts.push_back(&part); });
    std::size_t index = 0;
    for_fields(value, [&]<class Part>(const Part& part, const Field& field) {
      const Part& usual_part = *static_cast<const Part*>(usual_parts[index++]);
      const std::string text = changed_text(part, usual_part);
      if (field.name != implied && (field.is_required || text != changed_text(usual_part, usual_part))) {
        key(field.name);
        raw(text);
      }
    });
  }

  template <class T>
  [[nodiscard]] static std::string changed_text(const T& value, const T& usual) {
    if constexpr (HasFields<T>) {
      std::string text = "{";
      TextWriter(text, Syntax::kYaml).changes(value, usual);
      return text + "}";
    } else {
      return text_of(value, Syntax::kYaml);
    }
  }

  /// A command or an order: `do`, and that kind's fields.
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

  template <class T>
  void write(const T& value) {
    if constexpr (IsId<T> || std::is_integral_v<T>) {
      write(static_cast<std::int64_t>(value));
    } else if constexpr (Choice<T>) {
      write(name_of(value));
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

/// The fields that are not inner.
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
[[nodiscard]] std::string cell_json(const Column& column, std::size_t row);
/// "pos" of "pos.x".
[[nodiscard]] inline std::string_view stem_of(const Column& column) {
  return column.name.substr(0, column.name.find('.'));
}

}  // namespace navsim
