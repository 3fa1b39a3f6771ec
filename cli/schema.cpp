// navsim schema
#include "console.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

ExitStatus print_schema(const Arguments& arguments) {
  print(arguments.has("--markdown") ? scenario_reference() : scenario_schema());
  return kSuccess;
}

}  // namespace

Subcommand schema_subcommand() {
  return {.name = "schema",
          .help = "Print the JSON Schema of scenarios, which gives editors completion",
          .example = "> navsim.schema.json",
          .options = {{"--markdown", "", "Print the same as a reference page"}},
          .run = print_schema};
}

}  // namespace navsim::cli
