#include "run_summary.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "json.hpp"
#include "metric_reports.hpp"

namespace navsim::cli {
namespace {

std::string expectation_lines(const std::vector<ExpectationResult>& results) {
  constexpr std::size_t kMostListed = 20;
  std::string text;
  for (const ExpectationResult& result : results) {
    if (result.outcome == Standing::kFailed) {
      text += fmt::format("  {}  {}\n          {}\n", painted("FAILED", Colour::kRed), result.expectation,
                          result.detail);
    } else if (results.size() <= kMostListed) {
      const bool held = result.outcome == Standing::kHeld;
      text +=
          fmt::format("  {}    {}\n", painted(name_of(result.outcome), held ? Colour::kGreen : Colour::kYellow),
                      result.expectation);
    }
  }
  if (!results.empty()) {
    const auto open = std::ranges::count(results, Standing::kOpen, &ExpectationResult::outcome);
    text += fmt::format("  {} of {} held{}\n",
                        std::ranges::count(results, Standing::kHeld, &ExpectationResult::outcome),
                        counted(std::ssize(results), "expectation"),
                        open > 0 ? fmt::format("; a part of the run leaves {} open", open) : "");
  }
  return text;
}

}  // namespace

std::string summary_json(const Playback& playback, const RunReport& report) {
  const World& world = playback.world();
  Json json{{"scenario", report.name},  {"ticks", world.tick()},          {"digest", to_hex(world.digest())},
            {"seed", report.seed},      {"npcs", world.npc_table().rows}, {"bugs", world.bug_table().rows},
            {"counts", Json::object()}, {"expectations", Json::array()}};
  for (std::size_t kind = 0; kind < event_names().size(); ++kind) {
    json["counts"][std::string(event_names()[kind])] = playback.event_counts()[kind];
  }
  for (const ExpectationResult& result : report.results) {
    json["expectations"].push_back(json_of(result));
  }
  json["metrics"] = metrics_json(report.metrics);
  if (report.first_tick > 0) {
    json["resumed_at"] = report.first_tick;
  }
  if (report.was_interrupted) {
    json["interrupted"] = true;
  }
  for (const Profile::Row& row : report.profile.value_or(Profile()).rows()) {
    json["profile"][std::string(row.phase)] = {
        {"min", row.min}, {"mean", row.mean}, {"p95", row.p95}, {"p99", row.p99}, {"max", row.max}};
  }
  return json_text(json);
}

std::string summary_text(const Playback& playback, const RunReport& report) {
  const World& world = playback.world();
  const NpcCounts npcs = world.count_npcs();
  std::vector<std::string> counts;
  for (std::size_t kind = 0; kind < event_names().size(); ++kind) {
    if (playback.event_counts()[kind] > 0) {
      counts.push_back(fmt::format("{} {}", grouped(playback.event_counts()[kind]), event_names()[kind]));
    }
  }
  const Tick ticks = world.tick() - report.first_tick;
  std::string text =
      fmt::format("{}: {}{} ({:.1f} s of game time) in {}\n", report.name, counted(ticks, "tick"),
                  report.first_tick > 0 ? " after tick " + grouped(report.first_tick) : "",
                  static_cast<double>(ticks) / world.tick_rate(), time_text(report.seconds));
  text += fmt::format("  at end  {} ({} moving, {} stuck), {}\n",
                      counted(static_cast<std::int64_t>(world.npc_table().rows), "NPC"), npcs.moving,
                      npcs.stuck, counted(static_cast<std::int64_t>(world.bug_table().rows), "bug"));
  text += fmt::format("  events  {}\n", counts.empty() ? "none" : fmt::to_string(fmt::join(counts, ", ")));
  text += metrics_text(report.metrics);
  text += fmt::format("  digest  {}\n  output  {}\n", to_hex(world.digest()), report.folder.string());
  text += expectation_lines(report.results);
  return report.profile ? text + '\n' + report.profile->table() : text;
}

}  // namespace navsim::cli
