// What a subcommand is, and how it reads its arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/scenario.hpp>
#include <navsim_toolkit/text.hpp>

namespace navsim::cli {

enum ExitStatus : std::uint8_t {
  kSuccess = 0,
  kCheckFailed = 1,
  kBadInput = 2,
  kInterrupted = 128,  ///< The signal's number is added to it, as a shell does.
  kPipeClosed = 141
};

enum class Given : std::uint8_t { kAtMostOnce, kOnce, kAnyNumber, kAtLeastOnce };

struct Option {
  std::string_view name;   ///< A name without dashes is a positional argument.
  std::string_view value;  ///< What help calls the value; empty for a flag.
  std::string_view help;
  Given given = Given::kAtMostOnce;
};

inline constexpr Option kJsonOption{"--json", "", "Print only JSON"};
inline constexpr Option kThreadsOption{"--threads", "N", "Threads to use (default: all cores)"};
inline constexpr Option kSeedOption{"--seed", "N", "Replace the scenario's seed"};
inline constexpr Option kSetOption{"--set", "KEY=VALUE", "Change a setting, such as path.cost=time",
                                   Given::kAnyNumber};
inline constexpr Option kTicksOption{"--ticks", "DURATION",
                                     "The last tick: 1200, or 20s (default: the scenario's)"};

/// The values as typed. The getters throw InputError, naming the option.
class Arguments {
 public:
  void add(std::string_view name, std::vector<std::string> values);

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = {}) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view name, std::uint64_t low,
                                                   std::uint64_t high) const;
  [[nodiscard]] std::optional<double> number(std::string_view name, double low, double high) const;
  /// The index of the value, in any letter case.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                  std::span<const std::string_view> choices) const;
  /// Whole numbers with `separator` between; empty if the value is anything else.
  [[nodiscard]] std::vector<std::uint64_t> wholes(std::string_view name, std::string_view separator) const;
  [[noreturn]] void refuse(std::string_view name, std::string_view wanted) const;

  [[nodiscard]] int threads() const;
  [[nodiscard]] std::optional<Tick> tick(std::string_view name, std::int32_t tick_rate) const;
  [[nodiscard]] Tick last_tick(const Scenario& scenario) const;
  /// Applies `--seed` and `--set`.
  void adjust(Setup& setup) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Subcommand {
  std::string_view name;
  std::string_view help;
  std::string_view preparation{};  ///< Whole command lines that make the files which the example reads.
  std::string_view example;        ///< The arguments of an example that works in a checkout's root.
  std::vector<Option> options;
  ExitStatus (*run)(const Arguments&);
};

[[nodiscard]] Subcommand init_subcommand();
[[nodiscard]] Subcommand check_subcommand();
[[nodiscard]] Subcommand schema_subcommand();
[[nodiscard]] Subcommand bundle_subcommand();
[[nodiscard]] Subcommand run_subcommand();
[[nodiscard]] Subcommand verify_subcommand();
[[nodiscard]] Subcommand diff_subcommand();
[[nodiscard]] Subcommand sweep_subcommand();
[[nodiscard]] Subcommand merge_subcommand();
[[nodiscard]] Subcommand path_subcommand();
[[nodiscard]] Subcommand query_subcommand();
[[nodiscard]] Subcommand view_subcommand();
[[nodiscard]] Subcommand render_subcommand();
[[nodiscard]] Subcommand bench_subcommand();
[[nodiscard]] Subcommand trend_subcommand();
[[nodiscard]] Subcommand serve_subcommand();

}  // namespace navsim::cli
