#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <navsim_toolkit/replay_source.hpp>
#include <navsim_toolkit/text.hpp>

#include "display/frame_view.hpp"

namespace navsim::toolkit {
namespace {

double distance_to_segment(Position point, Cell from, Cell to) {
  const double x = to_cells(point.x) - from.x;
  const double y = to_cells(point.y) - from.y;
  const double dx = static_cast<double>(to.x) - from.x;
  const double dy = static_cast<double>(to.y) - from.y;
  const double along = std::clamp((x * dx + y * dy) / std::max(dx * dx + dy * dy, 1.0), 0.0, 1.0);
  return std::hypot(x - along * dx, y - along * dy) + (point.z == from.z ? 0 : kMaxMapSide);
}

/// A trace stores no paths, so each NPC's is rebuilt from the unsmoothed waypoints of its last `path_found`.
class FoundPaths {
 public:
  void note(std::span<const Event> events) {
    for (const Event& event : events) {
      if (const auto* const found = std::get_if<PathFound>(&event)) {
        last_[found->npc] = *found;
      }
    }
  }

  [[nodiscard]] RemainingPath path_of(const NpcState& npc) const {
    const auto found = last_.find(npc.id);
    if (found == last_.end() || !is_under_way(npc)) {
      return {};
    }
    const std::vector<Cell>& waypoints = found->second.waypoints;
    std::size_t ahead = 0;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
      if (const double distance = distance_to_segment(npc.pos, waypoints[i - 1], waypoints[i]);
          distance <= nearest) {
        nearest = distance;
        ahead = i;
      }
    }
    RemainingPath path{.goal = centre_of(found->second.to)};
    std::ranges::transform(std::span(waypoints).subspan(ahead), std::back_inserter(path.corners), centre_of);
    return path;
  }

 private:
  std::map<NpcId, PathFound> last_;
};

}  // namespace

Scenario load_scenario_or_map(const std::filesystem::path& file) {
  if (to_lower(file.extension().string()) == ".map") {
    return {.name = file.stem().string(), .setup = {.map = load_map(file)}};
  }
  return load_scenario(file);
}

ReplaySource::ReplaySource(const std::filesystem::path& file) : file_(file) {
  if (is_trace(file)) {
    trace_ = std::make_unique<TraceReader>(file);
  } else {
    scenario_ = load_scenario_or_map(file);
  }
}

std::int32_t ReplaySource::tick_rate() const {
  return scenario_ ? scenario_->setup.tick_rate : trace_->info().tick_rate;
}

TickRange ReplaySource::ticks() const {
  return scenario_ ? TickRange{0, scenario_->ticks}
                   : TickRange{trace_->info().first_tick, trace_->info().last_tick};
}

void ReplaySource::lengthen(Tick last) {
  if (scenario_) {
    scenario_->ticks = std::max(scenario_->ticks, last);
  }
}

void ReplaySource::play(TickRange range, const std::function<void(const FrameView&)>& visit) {
  range.last = std::min(range.last, ticks().last);
  scenario_ ? play_scenario(range, visit) : play_trace(range, visit);
}

void ReplaySource::play_scenario(TickRange range, const std::function<void(const FrameView&)>& visit) {
  Playback playback(*scenario_);
  const World& world = playback.world();
  for (;; playback.step()) {
    if (world.tick() >= range.first) {
      visit(view_of(world));
    }
    report_progress_(world.tick(), range.last);
    if (world.tick() >= range.last) {
      break;
    }
  }
  failed_ = playback.failures();
}

void ReplaySource::play_trace(TickRange range, const std::function<void(const FrameView&)>& visit) {
  TraceReader& reader = trace();
  FoundPaths paths;
  FrameView view{.frame = {},
                 .label = [&](NpcId id) { return reader.label(id); },
                 .path = [&](const NpcState& npc) { return paths.path_of(npc); }};
  for (bool has_frame = true; has_frame && reader.frame().tick <= range.last; has_frame = reader.next()) {
    view.frame = reader.frame();
    paths.note(view.frame.events);
    if (view.frame.tick >= range.first) {
      visit(view);
    }
    report_progress_(view.frame.tick, range.last);
  }
}

TraceReader& ReplaySource::trace() {
  if (!trace_) {
    Playback playback(*scenario_);
    TraceWriter writer(*recorded_, scenario_->name, playback.world());
    while (playback.world().tick() < scenario_->ticks) {
      playback.step();
      writer.add(playback.world());
    }
    writer.finish();
    trace_ = std::make_unique<TraceReader>(*recorded_, file_);
  }
  trace_->seek(trace_->info().first_tick);
  return *trace_;
}

}  // namespace navsim::toolkit
