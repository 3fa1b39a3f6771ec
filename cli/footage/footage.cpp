#include "footage/footage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "console.hpp"

namespace navsim::cli {
namespace {

double distance_to_leg(Position point, Cell from, Cell to) {
  const double x = to_cells(point.x) - from.x;
  const double y = to_cells(point.y) - from.y;
  const double dx = static_cast<double>(to.x) - from.x;
  const double dy = static_cast<double>(to.y) - from.y;
  const double along = std::clamp((x * dx + y * dy) / std::max(dx * dx + dy * dy, 1.0), 0.0, 1.0);
  return std::hypot(x - along * dx, y - along * dy) + (point.z == from.z ? 0 : kMaxMapSide);
}

/// A trace keeps no paths, but its `path_found` events have their unsmoothed waypoints.
class FoundPaths {
 public:
  void note(std::span<const Event> events) {
    for (const Event& event : events) {
      if (const auto* const found = std::get_if<PathFound>(&event)) {
        last_[found->npc] = *found;
      }
    }
  }

  [[nodiscard]] Course course_of(const NpcState& npc) const {
    const auto found = last_.find(npc.id);
    if (found == last_.end() || !is_under_way(npc)) {
      return {};
    }
    const std::vector<Cell>& waypoints = found->second.waypoints;
    std::size_t ahead = 0;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
      if (const double distance = distance_to_leg(npc.pos, waypoints[i - 1], waypoints[i]);
          distance <= nearest) {
        nearest = distance;
        ahead = i;
      }
    }
    Course course{.goal = centre_of(found->second.to)};
    std::ranges::transform(std::span(waypoints).subspan(ahead), std::back_inserter(course.corners), centre_of);
    return course;
  }

 private:
  std::map<NpcId, PathFound> last_;
};

}  // namespace

Scenario load_terrain(const std::filesystem::path& file) {
  if (folded(file.extension().string()) == ".map") {
    return {.name = file.stem().string(), .setup = {.map = load_map(file)}};
  }
  return load_scenario(file);
}

Footage::Footage(const std::filesystem::path& file) : file_(file) {
  if (is_trace(file)) {
    trace_ = std::make_unique<TraceReader>(file);
  } else {
    scenario_ = load_terrain(file);
  }
}

Footage::Footage(const Arguments& arguments)
    : Footage(std::filesystem::path(arguments.text(kInputOption.name))) {
  if (scenario_) {
    arguments.adjust(scenario_->setup);
  } else if (arguments.has(kSeedOption.name) || arguments.has(kSetOption.name)) {
    throw InputError(fmt::format("{}: this is a trace, and --seed and --set need a scenario", file_.string()));
  }
}

std::int32_t Footage::tick_rate() const {
  return scenario_ ? scenario_->setup.tick_rate : trace_->info().tick_rate;
}

TickRange Footage::ticks() const {
  return scenario_ ? TickRange{0, scenario_->ticks}
                   : TickRange{trace_->info().first_tick, trace_->info().last_tick};
}

void Footage::lengthen(Tick last) {
  if (scenario_) {
    scenario_->ticks = std::max(scenario_->ticks, last);
  }
}

std::optional<Tick> Footage::reach(const Arguments& arguments, std::string_view option) {
  const std::optional<Tick> tick = arguments.tick(option, tick_rate());
  if (tick && scenario_) {
    lengthen(*tick);
  } else if (tick && (*tick < ticks().first || *tick > ticks().last)) {
    arguments.refuse(option, fmt::format("a tick of the trace, from {} to {}", ticks().first, ticks().last));
  }
  return tick;
}

void Footage::play(TickRange range, const std::function<void(const Shot&)>& look) {
  range.last = std::min(range.last, ticks().last);
  scenario_ ? play_scenario(range, look) : play_trace(range, look);
}

void Footage::play_scenario(TickRange range, const std::function<void(const Shot&)>& look) {
  Progress progress(range.last, "tick");
  Playback playback(*scenario_);
  const World& world = playback.world();
  for (;; playback.step()) {
    if (world.tick() >= range.first) {
      look(shot_of(world));
    }
    if (world.tick() >= range.last) {
      break;
    }
    progress.show(world.tick());
  }
  failed_ = playback.failures();
}

void Footage::play_trace(TickRange range, const std::function<void(const Shot&)>& look) {
  Progress progress(range.last, "tick");
  TraceReader& reader = trace();
  FoundPaths paths;
  Shot shot{.frame = {},
            .label = [&](NpcId id) { return reader.label(id); },
            .course = [&](const NpcState& npc) { return paths.course_of(npc); }};
  for (bool has_frame = true; has_frame && reader.frame().tick <= range.last; has_frame = reader.next()) {
    shot.frame = reader.frame();
    paths.note(shot.frame.events);
    if (shot.frame.tick >= range.first) {
      look(shot);
    }
    progress.show(shot.frame.tick);
  }
}

TraceReader& Footage::trace() {
  if (!trace_) {
    Playback playback(*scenario_);
    TraceWriter writer(recorded_, scenario_->name, playback.world());
    while (playback.world().tick() < scenario_->ticks) {
      playback.step();
      writer.add(playback.world());
    }
    writer.finish();
    trace_ = std::make_unique<TraceReader>(recorded_, file_);
  }
  trace_->seek(trace_->info().first_tick);
  return *trace_;
}

std::filesystem::path output_of(const std::filesystem::path& input, const Arguments& arguments,
                                std::span<const std::string_view> extensions) {
  std::filesystem::path out =
      arguments.text("--out", ("navsim-out" / input.stem().concat(extensions.front())).string());
  if (std::ranges::count(extensions, folded(out.extension().string())) == 0) {
    arguments.refuse("--out", fmt::format("a file whose name ends in {}", fmt::join(extensions, " or ")));
  }
  return out;
}

TickRange range_of(Footage& footage, const Arguments& arguments, std::string_view last) {
  const Tick end = footage.reach(arguments, last).value_or(footage.ticks().last);
  const Tick start = footage.reach(arguments, "--from").value_or(footage.ticks().first);
  if (start > end) {
    arguments.refuse("--from", fmt::format("no later than the last tick, {}", end));
  }
  return {start, end};
}

}  // namespace navsim::cli
