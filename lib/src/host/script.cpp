#include "host/script.hpp"

#include <algorithm>

#include <navsim/desync.hpp>

#include "replay/files.hpp"

namespace navsim::host {
namespace {

SharedScript share(Scenario scenario, const Overrides& overrides) {
  if (scenario.flight && (overrides.seed || !overrides.settings.empty())) {
    throw InputError(scenario.files.front().string() +
                     ": this is a flight recording, and another seed or settings need a scenario");
  }
  scenario.setup.seed = overrides.seed.value_or(scenario.setup.seed);
  for (const std::string& change : overrides.settings) {
    change_setting(scenario.setup.settings, change);
  }
  Names names;
  names.unify(scenario);
  return std::make_shared<const Script>(Script{std::move(scenario), std::move(names)});
}

void refuse_snapshot(std::string_view head, const std::filesystem::path& file) {
  if (starts_as_snapshot(head)) {
    throw InputError(file.string() + ": this is a snapshot; load it as a world");
  }
}

Map map_of(GridSetup grid) {
  const bool has_size = grid.width != 0 || grid.height != 0;
  if (grid.rows.empty() != has_size) {
    throw InputError("`grid` takes either `rows`, or a `width` and a `height`");
  }
  if (has_size ? grid.levels != 1 : grid.levels < 1 || std::ssize(grid.rows) % grid.levels != 0) {
    throw InputError("`grid` needs the same number of `rows` for each of its `levels`");
  }
  try {
    Map map = has_size ? open_map(grid.width, grid.height) : map_from_rows(grid.rows);
    map.levels = grid.levels;
    map.height /= grid.levels;
    map.indoor = std::move(grid.indoor);
    map.legend = std::move(grid.legend);
    return map;
  } catch (const SetupError& error) {
    throw InputError(std::string("`grid`: ") + error.what());
  }
}

}  // namespace

SharedScript load_script(const std::filesystem::path& file, const Overrides& overrides) {
  refuse_snapshot(head_of(file), file);
  return share(is_flight(file) ? load_flight(file) : load_scenario(file), overrides);
}

SharedScript parse_script(std::string content, const std::filesystem::path& file, const Overrides& overrides) {
  refuse_snapshot(content, file);
  return share(content.starts_with(kFlightMagic) ? parse_flight(content, file)
                                                 : parse_scenario(std::move(content), file),
               overrides);
}

SharedScript script_of(WorldSetup setup) {
  Scenario scenario{.name = "world", .preset = setup.preset, .setup = std::move(setup.setup)};
  scenario.setup.settings = preset_settings(setup.preset);
  scenario.setup.map = map_of(std::move(setup.grid));
  return share(std::move(scenario), {.settings = std::move(setup.settings)});
}

Report run_script(const Script& script, const BetweenTicks& between) {
  Playback playback(script.scenario);
  while (playback.world().tick() < script.scenario.ticks) {
    playback.step();
    if (between) {
      between();
    }
  }
  Report report{.ok = !playback.departure(),
                .digest = to_hex(playback.world().digest()),
                .metrics = {playback.metrics()}};
  for (ExpectationResult& result : playback.results()) {
    report.ok = report.ok && result.outcome != Standing::kFailed;
    report.expectations.push_back({std::move(result)});
  }
  return report;
}

}  // namespace navsim::host
