// navsim bundle
#include "console.hpp"
#include "scenario_files.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

ExitStatus print_bundle(const Arguments& arguments) {
  Scenario scenario = open_scenario(arguments.text("SCENARIO"));
  adjust_scenario(scenario, arguments);
  static_cast<void>(make_world(scenario));  // So that a mistake is reported at its line in the user's own file.
  print(to_yaml(scenario));
  return kSuccess;
}

}  // namespace

Subcommand bundle_subcommand() {
  return {.name = "bundle",
          .help = "Print a scenario with its includes, level and blueprints, as one file",
          .example = "scenarios/levels/farm.yaml > farm-bundle.yaml",
          .options = {{"SCENARIO", "FILE", "A scenario file", Given::kOnce}, kSeedOption, kSetOption},
          .run = print_bundle};
}

}  // namespace navsim::cli
