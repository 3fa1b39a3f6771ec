// navsim path
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim_toolkit/picture.hpp>

#include "console.hpp"
#include "query_list.hpp"
#include "replay_input.hpp"
#include "scenario_files.hpp"

namespace navsim::cli {
namespace {

Cell cell_argument(const Arguments& arguments, std::string_view name, const Map& map) {
  std::vector<std::uint64_t> at = arguments.wholes(name, ",");
  if (at.size() == 2) {
    at.push_back(0);
  }
  if (at.size() != 3 || std::cmp_greater_equal(at[0], map.width) || std::cmp_greater_equal(at[1], map.height) ||
      std::cmp_greater_equal(at[2], map.levels)) {
    arguments.refuse(name, fmt::format("a cell of the map, from 0,0 to {}",
                                       point_text({map.width - 1, map.height - 1, map.levels - 1})));
  }
  return {static_cast<std::int32_t>(at[0]), static_cast<std::int32_t>(at[1]), static_cast<std::int32_t>(at[2])};
}

void draw_answer(const Arguments& arguments, const World& world, const PathQuery& query, const Path& path) {
  toolkit::write_path_picture(
      arguments.text("--out"), world, query, path, std::filesystem::path(arguments.text("MAP")).stem().string(),
      fmt::format("{} to {} · {}{}", point_text(query.from), point_text(query.to), name_of(path.status),
                  path.waypoints.empty() ? "" : fmt::format(" · cost {:.3f}", path.cost)));
}

ExitStatus answer_one(const Arguments& arguments, const World& world, PathQuery query) {
  query.from = cell_argument(arguments, "--from", world.map());
  query.to = cell_argument(arguments, "--to", world.map());
  const Path path = world.find_path(query);
  if (arguments.has("--out")) {
    draw_answer(arguments, world, query, path);
  }
  if (arguments.has("--json")) {
    print(to_json(path) + '\n');
  } else if (path.waypoints.empty()) {
    print(fmt::format("{}: no path from {} to {}\n", name_of(path.status), point_text(query.from),
                      point_text(query.to)));
  } else {
    std::vector<std::string> points;
    std::ranges::transform(path.waypoints, std::back_inserter(points), point_text);
    print(fmt::format(
        "{}: cost {:.3f}, {} expanded{}\n{}\n", name_of(path.status), path.cost, counted(path.expanded, "node"),
        path.waypoints.back() == query.to ? "" : "; it ends short of the goal", fmt::join(points, " ")));
  }
  return path.status == PathStatus::kComplete ? kSuccess : kCheckFailed;
}

ExitStatus find_paths(const Arguments& arguments) {
  const std::filesystem::path map = arguments.text("MAP");
  const bool is_list = toolkit::to_lower(map.extension().string()) == ".scen";
  const std::filesystem::path list = arguments.text("--scen", is_list ? map.string() : "");
  if (arguments.has("--from") != arguments.has("--to") || arguments.has("--from") != list.empty()) {
    throw InputError("give either --from and --to, or --scen");
  }
  if (arguments.has("--out") && !list.empty()) {
    throw InputError("--out draws one path; give --from and --to in place of --scen");
  }
  if (arguments.has("--out")) {
    static_cast<void>(output_of({&map, 1}, arguments, toolkit::kPictureExtensions));
  }
  Scenario scenario =
      is_list ? Scenario{.setup = {.map = load_query_map(map)}} : toolkit::load_scenario_or_map(map);
  if (arguments.has("--out") && !scenario.files.empty()) {  // Its level may be a picture too.
    static_cast<void>(output_of(scenario.files, arguments, toolkit::kPictureExtensions));
  }
  tell_warnings(scenario.warnings);
  arguments.adjust(scenario.setup);
  Settings& settings = scenario.setup.settings;
  if (const auto algorithm = arguments.choice("--algorithm", names_of(Algorithm{}))) {
    settings.path.algorithm = static_cast<Algorithm>(*algorithm);
  }
  if (arguments.has("--node-budget")) {
    change_setting(settings, "path.node_budget=" + arguments.text("--node-budget"));
  }
  const PathQuery query{
      .radius = arguments.number("--radius", kMinRadius, kMaxRadius).value_or(settings.radius),
      .moves = static_cast<Moves>(arguments.choice("--moves", spellings("4", "8")).value_or(1))};
  const Stopwatch clock;
  World world = make_world(scenario);
  if (list.empty()) {
    return answer_one(arguments, world, query);
  }
  world.prepare_paths(query);
  return answer_list({.list = list,
                      .map = map,
                      .query = query,
                      .as_json = arguments.has("--json"),
                      .setup_seconds = clock.seconds()},
                     world);
}

}  // namespace

Subcommand path_subcommand() {
  return {
      .name = "path",
      .help = "Find one path, or check a Moving AI list of queries",
      .example = "scenarios/crossing.yaml --from 1,1 --to 33,10 --radius 0.9",
      .options = {{"MAP", "FILE", "A Moving AI .map, a scenario, or a GPPC .scen of version 2", Given::kOnce},
                  {"--from", "X,Y[,Z]", "The start"},
                  {"--to", "X,Y[,Z]", "The goal"},
                  {"--scen", "FILE", "Answer each query of a Moving AI .scen, and compare the costs"},
                  {"--radius", "CELLS", "The body's radius (default: the `radius` setting, 0.5)"},
                  {"--moves", "4|8", "Without or with diagonals (default: 8)"},
                  {"--algorithm", "auto|astar|hierarchical", "The search (default: the scenario's, or auto)"},
                  {"--node-budget", "N", "A* expansions after which a path is partial"},
                  {"--out", "FILE", "Draw the path as a .png or .svg"},
                  kSetOption,
                  kJsonOption},
      .run = find_paths};
}

}  // namespace navsim::cli
