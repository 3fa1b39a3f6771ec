#include "formats/schema.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/keys.hpp"
#include "formats/writer.hpp"
#include "world/features.hpp"

namespace navsim {
namespace {

Schema typed(std::string_view title, Schema type) { return {{"title", title}, {"type", std::move(type)}}; }
Schema either(std::string_view title, const Schema& one, const Schema& other) {
  return {{"title", title}, {"anyOf", Schema::array({one, other})}};
}
Schema text_shape(std::string_view title) { return either(title, {{"type", "string"}}, {{"type", "number"}}); }

Schema bound(double value) {
  return value == std::floor(value) ? Schema(static_cast<std::int64_t>(value)) : Schema(value);
}

Schema number_shape(const Field& field, bool is_whole) {
  Schema shape = typed(is_whole ? "whole number" : "number", is_whole ? "integer" : "number");
  if (field.max < 1e300) {
    shape["title"] = fmt::format("{}{} to {}{}", is_whole ? "whole, " : "", field.min, field.max,
                                 field.unit.empty() ? "" : fmt::format(" ({})", field.unit));
    shape["minimum"] = bound(field.min);
    shape["maximum"] = bound(field.max);
  }
  return shape;
}

Schema id_shape() {
  Schema shape = number_shape(Field("").in(1, kMaxId), true);
  shape["title"] = "id";
  return shape;
}

Schema choice_shape(std::span<const std::string_view> choices) {
  return {{"title", fmt::format("`{}`", fmt::join(choices, "`, `"))},
          {"enum", std::vector<std::string>(choices.begin(), choices.end())}};
}

Schema duration_shape(const Field& field) {
  return either("duration", number_shape(field.in(std::max(field.min, 0.0), kMaxTicks), true),
                {{"type", "string"}, {"pattern", R"(^([0-9]+\.?[0-9]*|\.[0-9]+) *(ms|s|min)$)"}});
}

Schema tuple_shape(std::string_view title, const Schema& item, std::size_t least, std::size_t most) {
  return {{"title", title}, {"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

/// A list of numbers, or the name of a level's place.
Schema place_shape(std::string_view title, const Schema& item, std::size_t least, std::size_t most) {
  return either(title, tuple_shape(title, item, least, most), {{"type", "string"}});
}

Schema list_shape(const Schema& item) {
  Schema shape = typed("list: " + item.at("title").get<std::string>(), Schema::array({"array", "null"}));
  shape["items"] = item;
  return shape;
}

Schema npc_shape() { return either("NPC", id_shape(), {{"type", "string"}}); }
Schema squad_shape() { return either("NPCs", npc_shape(), list_shape(npc_shape())); }

Schema empty_object() {
  return {{"title", "keys"},
          {"type", Schema::array({"object", "null"})},
          {"properties", Schema::object()},
          {"required", Schema::array()},
          {"additionalProperties", false}};
}

/// `default_value` is the key's default value as YAML, or empty if it has none.
void add_key(Schema& object, const Field& field, Schema shape, const std::string& default_value = "") {
  if (!field.help.empty()) {
    shape["description"] = field.help;
  }
  if (field.is_required) {
    object["required"].push_back(field.name);
    object["type"] = "object";
  } else if (!default_value.empty() && default_value != "\"\"") {
    shape["default"] = Schema::accept(default_value) ? Schema::parse(default_value) : Schema(default_value);
  }
  if (field.is_inner) {
    shape["readOnly"] = true;
  }
  object["properties"][std::string(field.name)] = std::move(shape);
}

Schema joined(Schema object, const Schema& more) {
  object["properties"].update(more.at("properties"));
  object["required"].insert(object["required"].end(), more.at("required").begin(), more.at("required").end());
  return object;
}

Schema without(Schema object, const std::string& key) {
  object["properties"].erase(key);
  std::erase(object["required"].get_ref<Schema::array_t&>(), Schema(key));
  return object;
}

/// An object whose keys depend on its value under `selector`.
Schema by_kind(std::string_view title, const Field& selector, const Schema& kinds) {
  const std::string key(selector.name);
  Schema cases = Schema::array();
  Schema names = Schema::array();
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    Schema then = kind.value();
    then["properties"][key] = Schema::object();
    then["type"] = "object";
    Schema condition{{"type", "object"}};
    condition["properties"][key]["const"] = kind.key();
    condition["required"].push_back(key);
    names.push_back({{"const", kind.key()}, {"description", then.at("description")}});
    cases.push_back({{"if", condition}, {"then", then}});
  }
  Schema shape = typed(title, "object");
  add_key(shape, selector, {{"anyOf", names}});
  shape["allOf"] = std::move(cases);
  return shape;
}

Schema if_it_has(std::string_view title, std::string_view key, Schema then, Schema otherwise) {
  Schema condition{{"required", Schema::array({key})}};
  condition["properties"][std::string(key)] = Schema::object();
  then["type"] = otherwise["type"] = "object";
  return {{"title", title}, {"type", "object"}, {"if", condition}, {"then", then}, {"else", otherwise}};
}

/// A map whose keys are names that the user chooses, such as `roles`.
Schema named_shape(const Schema& entry, const std::string& name_field) {
  Schema shape = typed("keys, for each " + name_field, Schema::array({"object", "null"}));
  shape["additionalProperties"] = without(entry, name_field);
  shape["additionalProperties"]["type"] = shape["type"];
  return shape;
}

template <class T>
Schema shape_of(const T& value, const Field& field);

template <class T>
Schema object_of(const T& value) {
  Schema object = empty_object();
  for_fields(value, [&]<class Part>(const Part& part, const Field& field) {
    std::string default_value;
    if constexpr (Number<Part> || kIsArray<Part> || Place<Part> || std::is_same_v<Part, Duration> ||
                  std::is_same_v<Part, std::string> || std::is_same_v<Part, std::optional<std::int32_t>>) {
      default_value = TextWriter::text_of(part, Syntax::kYaml);
    }
    add_key(object, field, shape_of(part, field),
            default_value == "none" && !Choice<Part> ? "" : default_value);
  });
  return object;
}

template <class... Kinds>
Schema kinds_of(const std::variant<Kinds...>* /*tag*/) {
  Schema kinds;
  const auto add = [&](std::string_view name, std::string_view help, Schema object) {
    object["description"] = help;
    kinds[std::string(name)] = std::move(object);
  };
  (add(Kinds::kName, Kinds::kHelp, object_of(Kinds{})), ...);
  return kinds;
}

template <class... Kinds>
Schema answers_of(const std::variant<Kinds...>* /*tag*/) {
  return {{Kinds::kName, object_of(typename Kinds::Answer{})}...};
}

Schema order_shape() {
  Schema kinds = kinds_of(static_cast<Order*>(nullptr));
  for (Schema& kind : kinds) {
    kind = without(kind, "npc");
  }
  return by_kind("order", kDoKey, kinds);
}

Schema grid_shape() {
  const Schema text = typed("text", "string");
  const Schema rows = either("rows", text, tuple_shape("rows", text, 1, kMaxMapSide));
  Schema grid = empty_object();
  add_key(grid, kRowsKey, rows);
  add_key(grid, kLevelsKey, tuple_shape("list: rows", rows, 1, kMaxMapSide));
  add_key(grid, kSizeKey, shape_of(std::array<std::int32_t, 2>(), kSizeKey));
  add_key(grid, kMapFileKey, text);
  for (const Field& source : kGridSources) {  // At most one: an include may give the cells.
    Schema only_this;
    for (const Field& other : kGridSources) {
      if (other.name != source.name) {
        only_this["properties"][std::string(other.name)]["type"] = "null";
      }
    }
    grid["anyOf"].push_back(only_this);
  }
  return joined(joined(grid, object_of(GridKeys())), object_of(GridPlaceKeys()));
}

Schema character_shape() { return {{"title", "character"}, {"type", "string"}, {"pattern", "^[!-~]$"}}; }
Schema seed_shape() {
  return {{"title", "whole, 0 to 2^64 - 1"},
          {"type", "integer"},
          {"minimum", 0},
          {"maximum", std::numeric_limits<std::uint64_t>::max()}};
}

// The schemas of the types for which NodeReader has an overload.
Schema own_shape(const bool& /*value*/, const Field& /*field*/) { return typed("true or false", "boolean"); }
Schema own_shape(const char& /*value*/, const Field& /*field*/) { return character_shape(); }
Schema own_shape(const std::string& /*value*/, const Field& /*field*/) { return text_shape("text"); }
Schema own_shape(const std::uint64_t& /*value*/, const Field& /*field*/) { return seed_shape(); }
Schema own_shape(const Duration& /*value*/, const Field& field) { return duration_shape(field); }
Schema own_shape(const Cell& /*value*/, const Field& /*field*/) {
  return place_shape("cell", {{"type", "integer"}}, 2, 3);
}
Schema own_shape(const Position& /*value*/, const Field& /*field*/) {
  return place_shape("point", {{"type", "number"}}, 2, 3);
}
Schema own_shape(const Area& /*value*/, const Field& /*field*/) {
  return place_shape("area", {{"type", "integer"}}, 4, 5);
}
Schema own_shape(const levels::TileIds& /*value*/, const Field& field) {
  return either("tile ids", number_shape(field, true), list_shape(number_shape(field, true)));
}
Schema own_shape(const NpcRef& /*value*/, const Field& /*field*/) { return npc_shape(); }
Schema own_shape(const Squad& /*value*/, const Field& /*field*/) { return squad_shape(); }
Schema own_shape(const Order& /*value*/, const Field& /*field*/) { return order_shape(); }
Schema own_shape(const Map& /*value*/, const Field& /*field*/) { return grid_shape(); }
Schema own_shape(const std::vector<std::string>& /*value*/, const Field& /*field*/) {
  return either("list: text", text_shape("text"), list_shape(text_shape("text")));
}
Schema own_shape(const std::vector<Role>& /*value*/, const Field& /*field*/) {
  return named_shape(object_of(Role()), "name");
}
Schema own_shape(const std::vector<Terrain>& /*value*/, const Field& /*field*/) {
  return named_shape(object_of(Terrain()), "symbol");
}
Schema own_shape(const std::vector<TerrainFactor>& /*value*/, const Field& field) {
  const Schema factor = number_shape(field, false);
  Schema shape =
      typed("for each character: " + factor.at("title").get<std::string>(), Schema::array({"object", "null"}));
  shape["additionalProperties"] = factor;
  return shape;
}
Schema own_shape(const std::vector<SpawnBug>& /*value*/, const Field& /*field*/) {
  return either("list: keys, or a file's keys", list_shape(object_of(SpawnBug())), object_of(BugFileKeys()));
}
Schema own_shape(const std::vector<Room>& /*value*/, const Field& /*field*/) {
  return list_shape(if_it_has("keys", "blueprint", object_of(BlueprintKeys()), object_of(Room())));
}
/// Stops any other type from matching the overloads above by an implicit conversion.
void own_shape(const auto& value, const Field& field) = delete;

template <class T>
Schema shape_of(const T& value, const Field& field) {
  if constexpr (requires { own_shape(value, field); }) {
    return own_shape(value, field);
  } else if constexpr (IsId<T>) {
    return id_shape();
  } else if constexpr (Choice<T>) {
    return choice_shape(names_of(value));
  } else if constexpr (Number<T>) {
    return number_shape(field, std::is_integral_v<T>);
  } else if constexpr (HasFields<T>) {
    return object_of(value);
  } else {
    using Item = T::value_type;
    const Schema item = shape_of(Item{}, field);
    const std::string title = item.at("title");
    if constexpr (kIsArray<T>) {
      return tuple_shape(fmt::format("list of {}: {}", value.size(), title), item, value.size(), value.size());
    } else if constexpr (kIsA<T, std::vector>) {
      return list_shape(item);
    } else {
      return std::is_arithmetic_v<Item> ? either(title, item, {{"const", "none"}}) : item;
    }
  }
}

Schema column_shape(const Column& column) {
  if (column.kind == Column::Kind::kFlag) {
    return shape_of(false, Field(""));
  }
  if (column.kind == Column::Kind::kColour) {
    return text_shape("a colour, or `none`");
  }
  if (column.name == "room") {
    return text_shape("a room's id, or `none`");
  }
  if (column.name == "facing") {
    return typed("thousandths of a degree", "number");
  }
  return column.kind == Column::Kind::kChoice ? choice_shape(column.choices) : typed("number", "number");
}

Schema state_object(const Table& table) {
  Schema object = empty_object();
  for (const Column& column : std::span(table.columns).subspan(1)) {
    const std::string_view stem = stem_of(column);
    if (stem != column.name) {
      const std::size_t parts = std::ranges::count(table.columns, stem, stem_of);
      add_key(object, Field(stem),
              (stem == "vel" ? tuple_shape : place_shape)("list: number", column_shape(column), 2, parts));
    }
    add_key(object, Field(column.name), column_shape(column));
  }
  return object;
}

/// An event's fields, as an expectation matches them.
Schema matches_of(const Schema& event) {
  Schema matches = empty_object();
  matches["description"] = event.at("description");
  const Schema& fields = event.at("properties");
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    Schema shape = field.value();
    shape.erase("default");
    if (shape.at("title") == "id" && field.key() != "bug") {
      shape = squad_shape();
    } else if (field.key() == "command") {
      shape = choice_shape(kKindNames<Command>);
    }
    if (!shape.contains("readOnly")) {
      matches["properties"][field.key()] = std::move(shape);
    }
  }
  return matches;
}

Schema expectation_shape(const FormatParts& parts) {
  Schema events;
  for (auto event = parts.events.begin(); event != parts.events.end(); ++event) {
    if (!kEventFields.at(std::ranges::find(event_names(), event.key()) - event_names().begin()).is_inner) {
      events[event.key()] = joined(matches_of(event.value()), parts.shared.at("tally"));
    }
  }
  const Schema of_event = by_kind("expectation", kEventKey, events);
  const Schema& state = parts.shared.at("state");
  Schema of_npc = joined(without(state, "bug"), parts.states.at("npc"));
  of_npc["required"].push_back("npc");
  const Schema of_state =
      if_it_has("expectation", "bug", joined(without(state, "npc"), parts.states.at("bug")), of_npc);
  Schema of_metric = parts.shared.at("bounds");
  Schema names = Schema::array();
  for (const Metric& metric : kMetrics) {
    names.push_back(
        {{"const", metric.name}, {"description", fmt::format("{} ({})", metric.help, metric.unit)}});
  }
  add_key(of_metric, kMetricKey, {{"anyOf", names}});
  of_metric["minProperties"] = 2;
  Schema shape = if_it_has("expectation", kEventKey.name, of_event,
                           if_it_has("expectation", kMetricKey.name, of_metric, of_state));
  shape["properties"] = of_event.at("properties");  // So that an editor offers each way to begin.
  shape["properties"]["bug"] = state.at("properties").at("bug");
  shape["properties"]["metric"] = of_metric.at("properties").at("metric");
  return shape;
}

/// Adds a note to each setting whose default is different in the `arcade` preset.
void note_arcade(Schema& settings, const Schema& arcade) {
  Schema& keys = settings["properties"];
  for (auto key = keys.begin(); key != keys.end(); ++key) {
    const Schema& other = arcade.at("properties").at(key.key());
    if (other.contains("properties")) {
      note_arcade(key.value(), other);
    } else if (const Schema default_value = other.value("default", Schema());
               default_value != key->value("default", Schema())) {
      (*key)["description"] =
          fmt::format("{} With `preset: arcade` it is `{}`.", other.value("description", ""),
                      default_value.is_string() ? default_value.get<std::string>() : default_value.dump());
    }
  }
}

void allow_null(Schema& shape) {
  if (shape.contains("type")) {
    Schema& type = shape["type"];
    if (type.is_string() && type != "null") {
      type = Schema::array({type, "null"});
    } else if (type.is_array() && type.back() != "null") {
      type.push_back("null");
    }
  } else if (shape.contains("enum")) {
    shape["enum"].push_back(nullptr);
  } else if (shape.contains("anyOf")) {
    shape["anyOf"].push_back({{"type", "null"}});
  }
}

/// Lets each optional key be null, at any depth.
void allow_null_options(Schema& schema) {
  if (schema.is_object() && schema.contains("required") && schema.contains("properties")) {
    Schema& keys = schema["properties"];
    for (auto key = keys.begin(); key != keys.end(); ++key) {
      if (std::ranges::count(schema.at("required"), Schema(key.key())) == 0) {
        allow_null(key.value());
      }
    }
  }
  if (schema.is_structured()) {
    std::ranges::for_each(schema, allow_null_options);
  }
}

}  // namespace

FormatParts format_parts() {
  return {.commands = kinds_of(static_cast<Command*>(nullptr)),
          .events = kinds_of(static_cast<Event*>(nullptr)),
          .states = {{"npc", state_object(state_tables()[0])}, {"bug", state_object(state_tables()[1])}},
          .rooms = {{"area", object_of(Room())}, {"blueprint", object_of(BlueprintKeys())}},
          .shared = {{"timing", object_of(TimingKeys())},
                     {"order", object_of(OrderOptions())},
                     {"tally", object_of(CountKeys())},
                     {"bounds", object_of(BoundKeys())},
                     {"state", object_of(StateKeys())}},
          .queries = kinds_of(static_cast<Query*>(nullptr)),
          .answers = answers_of(static_cast<Query*>(nullptr))};
}

Schema whole_schema(const FormatParts& parts) {
  Schema commands = parts.commands;
  for (Schema& command : commands) {
    command = joined(command, parts.shared.at("timing"));
  }
  Schema schema = joined(object_of(HeaderKeys()), object_of(Setup()));
  add_key(schema, kCommandsKey, list_shape(by_kind("command", kDoKey, commands)));
  add_key(schema, kExpectKey, list_shape(expectation_shape(parts)));
  note_arcade(schema["properties"]["settings"], object_of(preset_settings(Preset::kArcade)));
  schema["title"] = "navsim scenario";
  schema["patternProperties"][R"(^(x-|\$schema$))"] = Schema::object();
  return schema;
}

std::string scenario_schema() {
  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"}};
  schema.update(whole_schema(format_parts()));
  allow_null_options(schema);
  schema.erase("required");  // An included file may give any part, so none can be asked of one file.
  return schema.dump(2) + '\n';
}

}  // namespace navsim
