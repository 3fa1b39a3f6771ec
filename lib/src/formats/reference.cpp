// Writes the schema as the Markdown of docs/reference.md.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim/metrics.hpp>
#include <navsim/scenario.hpp>

#include "formats/keys.hpp"
#include "formats/schema.hpp"
#include "formats/writer.hpp"

namespace navsim {
namespace {

constexpr std::string_view kOpening = R"(# Reference

Every key, setting, command, event and query. [Scenario files](scenarios.md) explains how they fit together.
This page is made from the field lists that the loader reads: `navsim schema --markdown > docs/reference.md`.

[Top level](#top-level) · [Grid](#grid) · [Roles](#roles) · [Rooms](#rooms) · [Routes](#routes) · [Commands](#commands) ·
[Expectations](#expectations) · [Metrics](#metrics) · [Events](#events) · [Queries](#queries) · [Settings](#settings)

## Values

| Value | Form |
|---|---|
| duration | ticks (`1200`) or time (`250ms`, `20s`, `2min`), rounded up to whole ticks |
| cell | `[x, y]` or `[x, y, z]`: x grows east, y south, and z is the level |
| point | the same, but x and y may lie between cell centres, which are the whole numbers |
| area | `[x0, y0, x1, y1]`, both corners included; a fifth number is the level |
| id | a whole number from 1 to 2^31 - 1. NPCs and bugs count separately |
| NPC | an id or a name |
| NPCs | an id, a name, a tag, or a list of these |
| order | a `go_to`, `patrol`, `chase`, `flee`, `wander`, `hold` or `drive` command without `npc` |
| list: text | one text may stand for a list of itself |

A cell, a point or an area may also be the name of a [place in the level](levels.md#named-places).
A number that has no default may be `none`, which clears what a preset or an include gave.
A key that is not required may be `null`, which gives it its default.
)";

std::string cell_text(const Schema& value) {
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  for (std::size_t bar = text.find('|'); bar != std::string::npos; bar = text.find('|', bar + 2)) {
    text.insert(bar, "\\");
  }
  return text;
}

class Page {
 public:
  void paragraph(std::string_view text) { out_ += fmt::format("\n{}\n", text); }
  void line(std::string_view text) { out_ += fmt::format("{}\n", text); }

  /// Writes a table of the object's keys, leaving out those that are already in `shown`.
  void table(const Schema& object, std::string_view prefix = {}, const Schema& shown = Schema::object()) {
    paragraph("| Key | Value | Default | Meaning |\n|---|---|---|---|");
    const Schema& keys = object.at("properties");
    for (auto key = keys.begin(); key != keys.end(); ++key) {
      if (shown.contains(key.key())) {
        continue;
      }
      std::string default_value =
          key->contains("default") ? fmt::format("`{}`", cell_text(key->at("default"))) : "";
      if (std::ranges::count(object.at("required"), Schema(key.key())) != 0) {
        default_value = "required";
      }
      line(fmt::format("| `{}{}` | {} | {} | {} |", prefix, key.key(), cell_text(key->at("title")),
                       default_value, cell_text(key->value("description", ""))));
    }
  }

  [[nodiscard]] const std::string& text() const { return out_; }

 private:
  std::string out_{kOpening};
};

/// Lists the fields on one line, as in "`npc` (id); `reason` (`stuck`, `unreachable`)".
std::string field_list(const Schema& object) {
  std::vector<std::string> fields;
  const Schema& keys = object.at("properties");
  for (auto key = keys.begin(); key != keys.end(); ++key) {
    const Schema& inner = key->contains("items") ? key->at("items") : key.value();
    fields.push_back(fmt::format("`{}`{} ({}{})", key.key(), key->contains("readOnly") ? "†" : "",
                                 cell_text(key->at("title")),
                                 inner.contains("properties") ? " " + field_list(inner) : ""));
  }
  return fmt::format("{}", fmt::join(fields, "; "));
}

void add_setup(Page& page, const Schema& whole, const FormatParts& parts) {
  const Schema& top = whole.at("properties");
  page.paragraph("## Top level");
  page.table(whole);
  page.paragraph(
      "`grid` is required unless there are `rooms`. The entries of `npcs`, `bugs`, `doors` and `links` have "
      "the keys "
      "of\n"
      "[`spawn_npc`](#spawn_npc), [`spawn_bug`](#spawn_bug), [`add_door`](#add_door) and "
      "[`add_link`](#add_link). Keys that start with "
      "`x-` are ignored: a place for YAML anchors.");
  page.table(top.at("golden"), "golden.");
  page.paragraph("In place of a list, `bugs` can name a file:");
  page.table(top.at("bugs").at("anyOf").at(1), "bugs.");

  page.paragraph("## Grid\n\nGive exactly one of the first four keys.");
  page.table(top.at("grid"));
  page.table(top.at("grid").at("properties").at("legend").at("additionalProperties"), "legend.<symbol>.");
  page.table(top.at("grid").at("properties").at("cells").at("items"), "cells[].");

  std::vector<std::string> roles;
  for (const Role& role : built_in_roles()) {
    roles.push_back(fmt::format("`{}` {}", role.name, role.speed_factor));
  }
  page.paragraph(fmt::format("## Roles\n\nBuilt in, with their speed factors: {}.", fmt::join(roles, ", ")));
  page.table(top.at("roles").at("additionalProperties"), "roles.<name>.");

  page.paragraph("## Rooms\n\nA room is written out, with its cells counted from its own north-west corner:");
  page.table(parts.rooms.at("area"));
  page.table(parts.rooms.at("area").at("properties").at("props").at("items"), "props[].");
  page.paragraph("Or it comes from a [blueprint](rooms.md):");
  page.table(parts.rooms.at("blueprint"));

  page.paragraph("## Routes");
  page.table(top.at("routes").at("items"));
}

void add_commands(Page& page, const FormatParts& parts) {
  const Schema& options = parts.shared.at("order");
  page.paragraph("## Commands\n\n`do` names the command. In `commands`, each also takes:");
  page.table(parts.shared.at("timing"));
  page.paragraph(fmt::format("The orders, `{}`, also take:", fmt::join(kKindNames<Order>, "`, `")));
  page.table(options);
  for (auto command = parts.commands.begin(); command != parts.commands.end(); ++command) {
    const bool is_order = std::ranges::count(kKindNames<Order>, command.key()) != 0;
    page.paragraph(fmt::format("### {}\n\n{}", command.key(), command->value("description", "")));
    page.table(command.value(), "", is_order ? options.at("properties") : Schema::object());
  }
}

void add_outcomes(Page& page, const FormatParts& parts) {
  page.paragraph(
      "## Expectations\n\nAn expectation about an event has `event`, any of [that event's fields](#events) to "
      "match, and:");
  page.table(parts.shared.at("tally"));
  page.paragraph(
      "One about state has these keys, and any fields of the [state record](formats.md#the-tick-log) to "
      "match:");
  page.table(parts.shared.at("state"));
  page.paragraph("| Of | Fields |\n|---|---|");
  for (auto state = parts.states.begin(); state != parts.states.end(); ++state) {
    page.line(fmt::format("| `{}` | {} |", state.key(), field_list(state.value())));
  }
  page.paragraph("One about a [metric](#metrics) has `metric`, and one or both of:");
  page.table(parts.shared.at("bounds"));
  page.paragraph(
      "## Metrics\n\n[Metrics](metrics.md) says how they are measured. `sweep --against` fails if a gated one "
      "is worse, and ignores a change under the least.");
  page.paragraph("| Metric | Unit | Better | Gated | Least change | Meaning |\n|---|---|---|---|---|---|");
  for (const Metric& metric : kMetrics) {
    page.line(fmt::format("| `{}` | {} | {} | {} | {} | {} |", metric.name, metric.unit, name_of(metric.better),
                          metric.is_gated ? "yes" : "no", metric.least_change, metric.help));
  }
  page.paragraph(
      "## Events\n\nA field marked † is a diagnostic: it is in the log, but in no digest, and cannot be "
      "expected.");
  page.paragraph("| Type | Meaning | Fields |\n|---|---|---|");
  for (auto event = parts.events.begin(); event != parts.events.end(); ++event) {
    page.line(fmt::format("| `{}` | {} | {} |", event.key(), cell_text(event->at("description")),
                          field_list(event.value())));
  }
}

void add_queries(Page& page, const FormatParts& parts) {
  page.paragraph("## Queries\n\n`ask` names the query. [Queries](queries.md) explains them.");
  for (auto query = parts.queries.begin(); query != parts.queries.end(); ++query) {
    page.paragraph(fmt::format("### {}\n\n{}", query.key(), query->value("description", "")));
    page.table(query.value());
    page.paragraph("| Answer | Value | Meaning |\n|---|---|---|");
    const Schema& keys = parts.answers.at(query.key()).at("properties");
    for (auto key = keys.begin(); key != keys.end(); ++key) {
      page.line(fmt::format("| `{}` | {} | {} |", key.key(), cell_text(key->at("title")),
                            cell_text(key->at("description"))));
    }
  }
}

void add_settings(Page& page, const Schema& settings) {
  const Schema& keys = settings.at("properties");
  Schema groups = Schema::object();
  for (auto key = keys.begin(); key != keys.end(); ++key) {
    if (key->contains("properties")) {
      groups[key.key()] = key.value();
    }
  }
  page.paragraph(
      "## Settings\n\nUnder `settings` a dot is a level of nesting, as in `path: {cost: time}`; `--set` takes "
      "the dotted name.\n"
      "The defaults are those of `preset: realistic`.");
  page.table(settings, "", groups);
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    page.paragraph(fmt::format("### settings.{}\n\n{}", group.key(), group->value("description", "")));
    page.table(group.value(), group.key() + ".");
  }
}

}  // namespace

std::string scenario_reference() {
  const FormatParts parts = format_parts();
  const Schema whole = whole_schema(parts);
  Page page;
  add_setup(page, whole, parts);
  add_commands(page, parts);
  add_outcomes(page, parts);
  add_queries(page, parts);
  add_settings(page, whole.at("properties").at("settings"));
  return page.text();
}

std::string request_schemas() {
  const FormatParts parts = format_parts();
  return Schema{{"commands", parts.commands}, {"queries", parts.queries}}.dump();
}

}  // namespace navsim
