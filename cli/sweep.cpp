// navsim sweep
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "console.hpp"
#include "file_guards.hpp"
#include "scenario_files.hpp"
#include "shard.hpp"
#include "threads.hpp"

namespace navsim::cli {
namespace {

/// The seeds that fail in one way.
struct Finding {
  Failure failure{};  ///< That of the lowest seed.
  std::set<std::uint64_t> seeds{};
  std::int64_t count = 0;
  std::filesystem::path file{};
  std::string size{};

  void add(std::uint64_t seed, const Failure& found) {
    ++count;
    seeds.insert(seed);
    failure = seed == *seeds.begin() ? found : failure;
    if (seeds.size() > kMostSeedsListed) {
      seeds.erase(std::prev(seeds.end()));
    }
  }
};

struct Sweep {
  std::uint64_t first = 1;
  std::uint64_t last = 100;
  std::int64_t runs = 0;
  std::map<std::string, Finding> findings{};
};

Sweep sweep_from(const Arguments& arguments) {
  constexpr std::uint64_t kMostSeeds = 1'000'000'000;
  if (!arguments.has("--seeds")) {
    return {};
  }
  const std::vector<std::uint64_t> ends = arguments.wholes("--seeds", "..");
  if (ends.empty() || ends.size() > 2 || ends.front() > ends.back() ||
      ends.back() - ends.front() >= kMostSeeds) {
    arguments.refuse("--seeds", "a rising range of at most a billion, such as 1..1000");
  }
  return {.first = ends.front(), .last = ends.back()};
}

Scenario with_seed(Scenario scenario, std::uint64_t seed) {
  scenario.setup.seed = seed;
  return scenario;
}

void try_seeds(Sweep& sweep, const Scenario& scenario, const Shard& shard, int threads) {
  const std::uint64_t total = sweep.last - sweep.first + 1;
  const std::uint64_t mine = total < shard.index ? 0 : (total - shard.index) / shard.count + 1;
  Progress progress(static_cast<std::int64_t>(mine), "seed");
  std::mutex mutex;
  for_each_job(threads, mine, [&](std::size_t job) {
    const std::uint64_t seed = sweep.first + shard.index - 1 + job * shard.count;
    const std::vector<Failure> failures = find_failures(with_seed(scenario, seed));
    const std::scoped_lock lock(mutex);
    for (const Failure& failure : failures) {
      sweep.findings[failure.kind].add(seed, failure);
    }
    progress.show(++sweep.runs);
  });
}

void write_shrunk(Finding& finding, const Scenario& scenario, const std::filesystem::path& folder) {
  const std::uint64_t seed = *finding.seeds.begin();
  const Scenario small = shrink(with_seed(scenario, seed), finding.failure);
  const std::string stem = fmt::format("{}-{}-{}", scenario.name, finding.failure.kind, seed);
  finding.file = folder / (stem + ".yaml");
  for (int number = 2; !may_replace(finding.file, Output::kShrunkScenario, scenario.files); ++number) {
    finding.file = folder / fmt::format("{}.{}.yaml", stem, number);
  }
  const std::string replay = small.expect.empty() ? fmt::format("sweep FILE --seeds {}", seed) : "run FILE";
  write_file(finding.file, fmt::format("# Shrunk from a failure of the kind {}. To see it: navsim {}\n{}",
                                       finding.failure.kind, replay, to_yaml(small)));
  finding.size = fmt::format("{}, {}, {}, {}", counted(std::ssize(small.setup.npcs), "NPC"),
                             counted(std::ssize(small.setup.bugs), "bug"),
                             counted(std::ssize(small.commands), "command"), counted(small.ticks, "tick"));
}

Json sweep_json(const Sweep& sweep, const Scenario& scenario) {
  Json json{{"scenario", scenario.name},
            {"fingerprint", to_hex(fingerprint(scenario))},
            {"seeds", {sweep.first, sweep.last}},
            {"runs", sweep.runs},
            {"failures", Json::array()}};
  for (const auto& [kind, finding] : sweep.findings) {
    json["failures"].push_back({{"kind", kind},
                                {"count", finding.count},
                                {"seeds", finding.seeds},
                                {"seed", *finding.seeds.begin()},
                                {"tick", finding.failure.tick},
                                {"message", finding.failure.message},
                                {"file", finding.file.string()}});
  }
  return json;
}

std::string sweep_text(const Sweep& sweep, const Scenario& scenario) {
  std::string text = fmt::format(
      "{}: {} of {}, {}\n", scenario.name, counted(sweep.runs, "seed"), counted(scenario.ticks, "tick"),
      sweep.findings.empty() ? painted("no failure", Colour::kGreen)
                             : counted(std::ssize(sweep.findings), "kind") + " of failure");
  for (const auto& [kind, finding] : sweep.findings) {
    text += fmt::format("  {} in {}\n    seed {}, tick {}: {}\n", painted(kind, Colour::kRed),
                        counted(finding.count, "seed"), *finding.seeds.begin(), finding.failure.tick,
                        finding.failure.message);
    text +=
        finding.file.empty() ? "" : fmt::format("    shrunk to {}: {}\n", finding.size, finding.file.string());
  }
  return text;
}

ExitStatus sweep_seeds(const Arguments& arguments) {
  Sweep sweep = sweep_from(arguments);
  const Shard shard = Shard::from(arguments);
  const int threads = arguments.threads();
  Scenario scenario = open_scenario(arguments.text("SCENARIO"));
  arguments.adjust(scenario.setup);
  scenario.ticks = arguments.last_tick(scenario);
  static_cast<void>(make_world(scenario));  // A mistake in the file is bad input, not a finding.
  const std::filesystem::path folder = arguments.text("--out", "navsim-out/" + scenario.name);
  check_writable(folder / (scenario.name + ".yaml"));

  catch_interrupts("finishing the seeds that have begun; Ctrl-C again to quit\n");
  try_seeds(sweep, scenario, shard, threads);
  for_each_job(threads, sweep.findings.size(), [&](std::size_t job) {
    write_shrunk(std::next(sweep.findings.begin(), static_cast<std::ptrdiff_t>(job))->second, scenario, folder);
  });
  Json json = sweep_json(sweep, scenario);
  shard.stamp(json);
  if (interrupted()) {
    json["interrupted"] = true;
  }
  print(arguments.has("--json") ? json_text(json) : sweep_text(sweep, scenario));
  return interrupted() ? kInterrupted : status_of(json);
}

}  // namespace

Subcommand sweep_subcommand() {
  return {.name = "sweep",
          .help = "Check invariants and expectations on many seeds, and shrink each kind of failure",
          .example = "scenarios/crossing.yaml --seeds 1..1000 --out found",
          .options = {{"SCENARIO", "FILE", "A scenario file", Given::kOnce},
                      {"--seeds", "A..B", "The seeds, both ends included (default: 1..100)"},
                      {"--out", "DIR", "Folder for the shrunk scenarios (default: navsim-out/<name>)"},
                      kShardOption,
                      kTicksOption,
                      kSetOption,
                      kThreadsOption,
                      kJsonOption},
          .run = sweep_seeds};
}

}  // namespace navsim::cli
