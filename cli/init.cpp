// navsim init
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>

#include "console.hpp"
#include "subcommand.hpp"

namespace navsim::cli {
namespace {

constexpr std::string_view kStarterName = "scenario.yaml";
constexpr std::string_view kStarter =
    R"(# A guard with a key crosses a yard, while three merchants stroll about.
# `navsim check` lists a file's mistakes, and `navsim schema --markdown` every key.

seed: 1       # decides every random draw
ticks: 10s    # the length of the run: a time, or a number of ticks at 60 a second

grid:
  # `.` is floor, `#` wall and `,` rough ground. [0, 0] is the top left; x grows east and y south.
  rows: |
    ..........#.......
    ..........#.......
    ...,,,....#...##..
    ...,,,............
    ..........#...##..
    ..........#.......
    ..........#.......

doors:
  - {id: gate, at: [10, 3], state: locked, key: brass}

npcs:
  - id: 1
    name: guard
    at: [0, 0]
    keys: [brass]
    order: {do: go_to, to: [17, 6]}
  # `count` places a group in an area [x0, y0, x1, y1], with ids counting up. A tag names them all.
  - id: 10
    count: 3
    area: [0, 4, 5, 6]
    role: merchant
    tags: [stallholders]
    order: {do: wander, area: [0, 4, 5, 6], pause: 1s}

# What happens later.
commands:
  - {tick: 6s, do: stop, npc: stallholders}

# What must come of it. If one of these fails, `navsim run` says what happened instead, and exits with 1.
expect:
  - {event: door_unlocked, door: gate, npc: guard}
  - {event: arrived, npc: guard, by: 9s}
  - {event: teleported, count: 0}
  - {npc: guard, near: [17, 6], within: 0.5}
  - {npc: stallholders, activity: idle}
)";

/// Makes the file only if nothing has its name, in one step, so that no race can overwrite anything.
void write_new(const std::filesystem::path& file, std::string_view content) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  std::FILE* const out = std::fopen(file.c_str(), "wx");
  if (out == nullptr && errno == EEXIST) {
    throw InputError(file.string() + ": it exists already; give another name, as in `navsim init other.yaml`");
  }
  const bool is_written =
      out != nullptr && std::fwrite(content.data(), 1, content.size(), out) == content.size();
  if (out == nullptr || std::fclose(out) != 0 || !is_written) {
    const std::string reason = std::generic_category().message(errno);
    if (out != nullptr) {
      std::filesystem::remove(file, ignored);
    }
    throw InputError(fmt::format("{}: cannot write it: {}", file.string(), reason));
  }
}

ExitStatus write_starter(const Arguments& arguments) {
  std::filesystem::path file = arguments.text("FILE", kStarterName);
  if (std::error_code ignored; !file.has_filename() || std::filesystem::is_directory(file, ignored)) {
    file /= kStarterName;
  } else if (!file.has_extension()) {
    file += ".yaml";  // Or `check` and `verify` would not find it in its folder.
  } else if (const std::string extension = toolkit::to_lower(file.extension().string());
             extension != ".yaml" && extension != ".yml") {
    arguments.refuse("FILE", "a name that ends in .yaml");
  }
  static_cast<void>(
      parse_scenario(std::string(kStarter), file));  // The file's stem becomes the scenario's name.
  write_new(file, kStarter);
  const bool is_plain = file.string().find_first_of(" \t\"$&()*;<>?[]`|") == std::string::npos;
  print(fmt::format(
      "wrote {0}. Next:\n"
      "  navsim run {1} --watch       # play it, and check its expectations\n"
      "  navsim verify {1} --update   # record it, so that `navsim verify {1}` notices any change\n",
      file.string(), is_plain ? file.string() : "'" + file.string() + "'"));
  return kSuccess;
}

}  // namespace

Subcommand init_subcommand() {
  return {.name = "init",
          .help = "Write a commented scenario to start from; it never overwrites a file",
          .example = "yard.yaml",
          .options = {{"FILE", "FILE|DIR", "Where to write it (default: scenario.yaml)"}},
          .run = write_starter};
}

}  // namespace navsim::cli
