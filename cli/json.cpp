#include "json.hpp"

#include <fmt/format.h>

namespace navsim::cli {
namespace {

Json timing_json(const Timing& timing) {
  return {{"later", timing.later}, {"earlier", timing.earlier},       {"never", timing.never},
          {"newly", timing.newly}, {"most_later", timing.most_later}, {"most_earlier", timing.most_earlier}};
}

Json consequences_json(const Consequences& after) {
  Json counts = Json::object();
  for (const CountChange& change : after.counts) {
    counts[change.event] = {{"expected", change.expected}, {"actual", change.actual}};
  }
  if (after.counts_only) {
    return {{"counts", counts}};
  }
  return {{"arrivals", timing_json(after.arrivals)},
          {"exits", timing_json(after.exits)},
          {"counts", counts},
          {"drift", {{"cells", after.drift}, {"npc", after.drift_npc}, {"tick", after.drift_tick}}},
          {"end_elsewhere", after.end_elsewhere}};
}

Json value_of(const std::string& json) { return Json::accept(json) ? Json::parse(json) : Json(json); }

}  // namespace

Json json_of(const ExpectationResult& result) {
  Json json{{"expect", result.expectation}, {"outcome", name_of(result.outcome)}};
  if (result.tick) {
    json["tick"] = *result.tick;
    json["detail"] = result.detail;
  }
  return json;
}

Json json_of(const Difference& difference) {
  Json json{{"tick", difference.tick},
            {"part", difference.part},
            {"id", value_of(difference.id)},
            {"field", difference.field},
            {"expected", value_of(difference.expected)},
            {"actual", value_of(difference.actual)}};
  if (!difference.label.empty()) {
    json["name"] = difference.label;
  }
  return json;
}

void add_comparison(Json& json, const std::optional<Comparison>& comparison) {
  json["first_difference"] = nullptr;
  if (!comparison) {
    return;
  }
  json["first_difference"] = json_of(comparison->first);
  json["consequences"] = comparison->consequences ? consequences_json(*comparison->consequences) : Json();
  json["summary"] = describe(*comparison);
}

}  // namespace navsim::cli
