// The scenario format as a JSON Schema, generated from the field lists.
// Each `title` says in words what a value may be.
#pragma once

#include <nlohmann/json.hpp>

namespace navsim {

using Schema = nlohmann::ordered_json;

/// The parts of the format that are tagged unions. Each maps the name of a kind, such as `go_to`, to the schema
/// of that kind's keys.
struct FormatParts {
  Schema commands;
  Schema events;  ///< As the log has them. Inner fields are `readOnly`.
  Schema states;  ///< `npc` and `bug`.
  Schema rooms;   ///< `area` and `blueprint`.
  /// The keys that several kinds share: `timing`, `order`, `tally` and `state`.
  Schema shared;
  Schema queries;
  Schema answers;  ///< By the name of the query.
};

[[nodiscard]] FormatParts format_parts();
[[nodiscard]] Schema whole_schema(const FormatParts& parts);

}  // namespace navsim
