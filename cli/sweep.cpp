// navsim sweep
#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include <navsim/sweep.hpp>

#include "console.hpp"
#include "file_guards.hpp"
#include "seed_jobs.hpp"
#include "sweep_against.hpp"

namespace navsim::cli {
namespace {

/// The seeds that fail in one way.
struct Finding {
  std::set<std::uint64_t> seeds{};
  std::int64_t count = 0;
  // The rest is about the lowest seed.
  Failure failure{};
  std::filesystem::path file{};
  bool file_is_new = false;  ///< It replaced none of an earlier sweep.
  bool is_shrunk = false;
  std::string size{};

  [[nodiscard]] std::uint64_t seed() const { return *seeds.begin(); }
};

template <class Spawn>
std::int64_t head_count_of(const std::vector<Spawn>& entries) {
  std::int64_t count = 0;
  for (const Spawn& entry : entries) {
    count += entry.count.value_or(1);
  }
  return count;
}

std::string scenario_size(const Scenario& scenario) {
  return fmt::format("{}, {}, {}, {}", counted(head_count_of(scenario.setup.npcs), "NPC"),
                     counted(head_count_of(scenario.setup.bugs), "bug"),
                     counted(std::ssize(scenario.commands), "command"), counted(scenario.ticks, "tick"));
}

/// Finds the failures of one scenario. For each kind it keeps a file up to date with the lowest seed's run.
class Sweep {
 public:
  Sweep(const Scenario& scenario, std::filesystem::path folder)
      : scenario_(&scenario), folder_(std::move(folder)), fingerprint_(fingerprint(scenario)) {}

  [[nodiscard]] std::mutex& mutex() { return mutex_; }

  void try_seed(std::uint64_t seed) {
    const Scenario seeded = with_seed(*scenario_, seed);
    const std::vector<Failure> failures =
        find_failures(seeded, interrupted, [&](const Failure& failure) { note(seeded, failure); });
    if (const std::scoped_lock lock(mutex_); !interrupted()) {
      ++runs_;
    }
    for (const Failure& failure : failures) {
      shrink_if_lowest(seeded, failure);
    }
  }

  [[nodiscard]] Json json(const SeedJobs& jobs) const {
    Json all{{"scenario", scenario_->name},
             {"fingerprint", to_hex(fingerprint_)},
             {"seeds", jobs.range_json()},
             {"runs", runs_},
             {"failures", Json::array()}};
    for (const auto& [kind, finding] : findings_) {
      all["failures"].push_back({{"kind", kind},
                                 {"count", finding.count},
                                 {"seeds", finding.seeds},
                                 {"seed", finding.seed()},
                                 {"tick", finding.failure.tick},
                                 {"message", finding.failure.message},
                                 {"file", finding.file.string()},
                                 {"shrunk", finding.is_shrunk}});
    }
    jobs.stamp(all);
    return all;
  }

  [[nodiscard]] std::string text() const {
    std::string lines = fmt::format("{}: {} of {}{}, {}\n", scenario_->name, counted(runs_, "seed"),
                                    counted(scenario_->ticks, "tick"), interrupted() ? " when interrupted" : "",
                                    findings_.empty() ? painted("no failure", Colour::kGreen)
                                                      : counted(std::ssize(findings_), "kind") + " of failure");
    for (const auto& [kind, finding] : findings_) {
      lines += fmt::format("  {} in {}\n    seed {}, tick {}: {}\n    {} {}: {}\n", painted(kind, Colour::kRed),
                           counted(finding.count, "seed"), finding.seed(), finding.failure.tick,
                           finding.failure.message, finding.is_shrunk ? "shrunk to" : "not fully shrunk, at",
                           finding.size, finding.file.string());
    }
    return lines;
  }

 private:
  void note(const Scenario& seeded, const Failure& failure) {
    const std::uint64_t seed = seeded.setup.seed;
    const std::scoped_lock lock(mutex_);
    Finding& finding = findings_[failure.kind];
    ++finding.count;
    finding.seeds.insert(seed);
    if (finding.seeds.size() > kMostSeedsListed) {
      finding.seeds.erase(std::prev(finding.seeds.end()));
    }
    if (finding.seed() != seed) {
      return;
    }
    const Finding overtaken = finding;  // With several threads, a higher seed may have failed first.
    finding.failure = failure;
    finding.file.clear();
    save(finding, isolate(seeded, failure), false);
    tell(fmt::format("{}: seed {} fails in tick {}; wrote {}", failure.kind, seed, failure.tick,
                     finding.file.string()));
    if (overtaken.file_is_new && may_write(overtaken.file)) {
      std::filesystem::remove(overtaken.file);
    }
  }

  void shrink_if_lowest(const Scenario& seeded, const Failure& failure) {
    std::unique_lock lock(mutex_);
    Finding& finding = findings_.at(failure.kind);
    const auto is_lowest = [&] { return finding.seed() == seeded.setup.seed; };
    if (!is_lowest() || interrupted()) {
      return;
    }
    finding.failure = failure;  // The end of the run may have added to its message.
    lock.unlock();

    constexpr double kSecondsBetweenReports = 1;
    Stopwatch since_report;
    bool is_overtaken = false;
    const auto report = [&](const Scenario& smallest, double spent) {
      const std::scoped_lock held(mutex_);
      is_overtaken = !is_lowest();
      if (!is_overtaken && since_report.seconds() >= kSecondsBetweenReports) {
        if (scenario_size(smallest) != finding.size) {
          save(finding, smallest, false);
        }
        tell(fmt::format("{}: shrinking, {:.0f}% done: {}", failure.kind, 100 * spent, finding.size));
        since_report = {};
      }
    };
    const Scenario small = shrink(seeded, failure, [&] { return is_overtaken || interrupted(); }, report);
    lock.lock();
    if (is_lowest()) {
      save(finding, small, !interrupted());
    }
  }

  /// Whether writing there would lose at most what a sweep wrote, and nobody has edited since.
  [[nodiscard]] bool may_write(const std::filesystem::path& file) const {
    if (!may_replace(file, Output::kShrunkScenario, scenario_->files)) {
      return false;
    }
    if (!std::filesystem::is_regular_file(file) || std::filesystem::is_empty(file)) {
      return true;
    }
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return is_unedited_test_case(std::move(content).str());
  }

  void save(Finding& finding, const Scenario& scenario, bool is_shrunk) const {
    const std::string stem = fmt::format("{}-{}-{}", scenario_->name, finding.failure.kind, finding.seed());
    for (int number = 1; finding.file.empty() || !may_write(finding.file); ++number) {
      finding.file = folder_ / (number == 1 ? stem + ".yaml" : fmt::format("{}.{}.yaml", stem, number));
      finding.file_is_new = !std::filesystem::exists(finding.file);
    }
    write_file(finding.file, to_test_case(scenario, finding.failure.kind, is_shrunk));
    finding.is_shrunk = is_shrunk;
    finding.size = scenario_size(scenario);
  }

  const Scenario* scenario_;
  std::filesystem::path folder_;
  std::uint64_t fingerprint_;
  std::mutex mutex_;  ///< Guards the rest, and the files.
  std::int64_t runs_ = 0;
  std::map<std::string, Finding> findings_;
};

ExitStatus sweep_seeds(const Arguments& arguments) {
  if (arguments.has("--against")) {
    return sweep_against(arguments);
  }
  const SeedJobs jobs(arguments);
  const Scenario scenario = open_swept(arguments, arguments.text("SCENARIO"), true);
  const std::filesystem::path folder = arguments.text("--out", "navsim-out/" + scenario.name);
  check_writable(folder / (scenario.name + ".yaml"));

  Sweep sweep(scenario, folder);
  const auto report = [&] {
    const Json json = sweep.json(jobs);
    print(arguments.has("--json") ? json_text(json) : sweep.text());
    return status_of(json);
  };
  return jobs.run(sweep.mutex(), [&](std::uint64_t seed) { sweep.try_seed(seed); }, report);
}

}  // namespace

Subcommand sweep_subcommand() {
  return {.name = "sweep",
          .help = "Look for failures on many seeds and shrink them, or compare how two scenarios move",
          .example = "scenarios/crossing.yaml --seeds 1..1000 --out found",
          .options = {{"SCENARIO", "FILE", "A scenario file", Given::kOnce},
                      kSeedsOption,
                      {"--out", "DIR", "Folder for the shrunk scenarios (default: navsim-out/<name>)"},
                      {"--against", "FILE",
                       "Only compare the metrics with this scenario's; --set leaves it as it is"},
                      kShardOption,
                      kTicksOption,
                      kSetOption,
                      kThreadsOption,
                      kJsonOption},
          .run = sweep_seeds};
}

}  // namespace navsim::cli
