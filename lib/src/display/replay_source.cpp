#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <navsim/desync.hpp>
#include <navsim_toolkit/replay_source.hpp>
#include <navsim_toolkit/text.hpp>

#include "display/frame_view.hpp"

namespace navsim::toolkit {
namespace {

using PathsByNpc = std::map<NpcId, RemainingPath>;

double distance_to_segment(Position point, Position from, Position to) {
  const double x = to_cells(point.x - from.x);
  const double y = to_cells(point.y - from.y);
  const double dx = to_cells(to.x - from.x);
  const double dy = to_cells(to.y - from.y);
  const double along = std::clamp((x * dx + y * dy) / std::max(dx * dx + dy * dy, 1e-9), 0.0, 1.0);
  return std::hypot(x - along * dx, y - along * dy) + (point.z == from.z ? 0 : kMaxMapSide);
}

/// The whole paths that were found in a tick, each from its start. They are smoothed if a world is given, and
/// are otherwise the raw waypoints of the events.
PathsByNpc found_paths(std::span<const Event> events, const World* world) {
  PathsByNpc paths;
  for (const Event& event : events) {
    if (const auto* const found = std::get_if<PathFound>(&event)) {
      RemainingPath& path = paths[found->npc] = {.goal = centre_of(found->to)};
      if (const std::optional<NpcState> npc = world != nullptr ? world->npc(found->npc) : std::nullopt) {
        path.corners = world->path_of(npc->id);
        path.corners.insert(path.corners.begin(), npc->pos);
      } else {
        std::ranges::transform(found->waypoints, std::back_inserter(path.corners), centre_of);
      }
    }
  }
  return paths;
}

/// A trace stores no paths, so an NPC is taken to be on the nearest leg of the last one that it found.
RemainingPath rest_of_path(const PathsByNpc& paths, const NpcState& npc) {
  const auto found = paths.find(npc.id);
  if (found == paths.end() || !is_under_way(npc)) {
    return {};
  }
  const std::vector<Position>& corners = found->second.corners;
  auto ahead = corners.begin();
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (const double distance = distance_to_segment(npc.pos, corners[i - 1], corners[i]); distance <= nearest) {
      nearest = distance;
      ahead = corners.begin() + static_cast<std::ptrdiff_t>(i);
    }
  }
  return {{ahead, corners.end()}, found->second.goal};
}

std::vector<GivenCommand> step_with_commands(Playback& playback, const Scenario& scenario) {
  CommandReader reader;
  for (const TimedCommand& due :
       std::ranges::equal_range(scenario.commands, playback.world().tick() + 1, {}, &TimedCommand::tick)) {
    reader.add(playback.world(), due.command);
  }
  playback.step();
  return reader.take(playback.world());
}

template <class Items>
void keep_if_any(std::map<Tick, Items>& kept, Tick tick, Items items) {
  if (!items.empty()) {
    kept.emplace(tick, std::move(items));
  }
}

}  // namespace

/// What is known of a run beside its trace, by tick.
struct TraceExtras {
  std::map<Tick, std::vector<GivenCommand>> commands;
  std::map<Tick, PathsByNpc> smoothed_paths;
};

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
    scenario_ = is_flight(file) ? load_flight(file) : load_scenario_or_map(file);
  }
}

std::int32_t ReplaySource::tick_rate() const {
  return scenario_ ? scenario_->setup.tick_rate : trace_->info().tick_rate;
}

TickRange ReplaySource::ticks() const {
  return scenario_ ? TickRange{scenario_->flight ? scenario_->flight->first_tick() : 0, scenario_->ticks}
                   : TickRange{trace_->info().first_tick, trace_->info().last_tick};
}

void ReplaySource::lengthen(Tick last) {
  if (scenario_) {
    scenario_->ticks = std::max(scenario_->ticks, last);
  }
}

void ReplaySource::play(TickRange range, const std::function<void(const FrameView&)>& visit) {
  range.last = std::min(range.last, ticks().last);
  !trace_ ? play_scenario(range, visit) : play_trace(range, visit);
}

void ReplaySource::play_scenario(TickRange range, const std::function<void(const FrameView&)>& visit) {
  Playback playback(*scenario_);
  const World& world = playback.world();
  const Tick end = is_recording_ ? scenario_->ticks : range.last;
  std::optional<TraceWriter> writer;
  if (is_recording_) {
    writer.emplace(*recorded_, scenario_->name, world);
    extras_ = std::make_shared<TraceExtras>();
  }
  for (std::vector<GivenCommand> commands = first_orders(scenario_->setup);;) {
    if (world.tick() >= range.first && world.tick() <= range.last) {
      FrameView view = view_of(world);
      view.commands = commands;
      visit(view);
    }
    if (world.tick() == range.last) {
      failed_ = playback.failures();
      departure_ = playback.departure();
    }
    if (writer) {
      keep_if_any(extras_->commands, world.tick(), std::move(commands));
      keep_if_any(extras_->smoothed_paths, world.tick(), found_paths(world.events(), &world));
    }
    report_progress_(world.tick(), end);
    if (world.tick() >= end) {
      break;
    }
    commands = step_with_commands(playback, *scenario_);
    if (writer) {
      writer->add(world);
    }
  }
  if (writer) {
    writer->finish();
    trace_ = std::make_unique<TraceReader>(*recorded_, file_);
  }
}

void ReplaySource::play_trace(TickRange range, const std::function<void(const FrameView&)>& visit) {
  TraceReader& reader = trace();
  const TraceExtras none;
  const TraceExtras& extras = extras_ ? *extras_ : none;
  PathsByNpc paths;
  FrameView view{.frame = {},
                 .label = [&](NpcId id) { return reader.label(id); },
                 .path = [&](const NpcState& npc) { return rest_of_path(paths, npc); }};
  for (bool has_frame = true; has_frame && reader.frame().tick <= range.last; has_frame = reader.next()) {
    view.frame = reader.frame();
    const auto smoothed = extras.smoothed_paths.find(view.frame.tick);
    for (const auto& [npc, path] :
         smoothed != extras.smoothed_paths.end() ? smoothed->second : found_paths(view.frame.events, nullptr)) {
      paths[npc] = path;
    }
    const auto commands = extras.commands.find(view.frame.tick);
    view.commands = commands != extras.commands.end() ? commands->second : std::span<const GivenCommand>();
    if (view.frame.tick >= range.first) {
      visit(view);
    }
    report_progress_(view.frame.tick, range.last);
  }
}

void ReplaySource::add_commands_of(const Scenario& scenario) {
  extras_ = std::make_shared<TraceExtras>();
  extras_->commands[0] = first_orders(scenario.setup);
  const Tick end = scenario.commands.empty() ? 0 : std::min(scenario.commands.back().tick, ticks().last);
  for (Playback playback(scenario); playback.world().tick() < end;) {
    const Tick tick = playback.world().tick() + 1;
    keep_if_any(extras_->commands, tick, step_with_commands(playback, scenario));
  }
}

TraceReader& ReplaySource::trace() {
  if (!trace_) {
    record();
    play_scenario(ticks(), [](const FrameView& /*view*/) {});
  }
  trace_->seek(trace_->info().first_tick);
  return *trace_;
}

}  // namespace navsim::toolkit
