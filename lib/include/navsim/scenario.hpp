// Scenario files, Moving AI files and the JSON forms of a run. Part of navsim::replay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <navsim/session.hpp>
#include <navsim/world.hpp>

namespace navsim {

inline constexpr std::uint32_t kScenarioVersion = 1;
inline constexpr std::size_t kMaxScenarioBytes = std::size_t{64} << 20U;  ///< With its includes.
inline constexpr std::size_t kMaxNesting = 32;
inline constexpr std::size_t kMaxNodes = 20'000'000;  ///< After aliases.

/// Input that is wrong, or a file that cannot be read or written. `what()` starts with the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value that a field must have. Numbers match within 0.001.
struct Match {
  std::string field{};
  std::string json{};
  Squad npcs{};  ///< In place of `json`, where the field is an NPC: any of these.
};

/// How often something must happen.
struct EventExpectation {
  std::string event{};
  std::vector<Match> matches{};
  std::optional<Tick> after{};  ///< Later than this tick.
  std::optional<Tick> by{};     ///< In this tick at the latest.
  std::int64_t min = 1;
  std::optional<std::int64_t> max{};
};

/// What must be true of a bug, or of each of some NPCs.
struct StateExpectation {
  Squad npc{};
  std::optional<BugId> bug{};
  std::optional<Position> point{};  ///< A file's `near`, a word that <windows.h> takes for itself.
  double within = 0.5;              ///< Cells.
  std::vector<Match> matches{};     ///< By column name.
  std::optional<Tick> tick{};       ///< By default, at the end.
  bool always = false;
};

/// The bounds that one of kMetrics must be within at the end of the run, both included.
struct MetricExpectation {
  std::string metric{};
  std::optional<double> min{};
  std::optional<double> max{};
};

using Expectation = std::variant<EventExpectation, StateExpectation, MetricExpectation>;

struct GoldenOptions {
  bool trace = true;
  std::optional<Duration> every{};

  static void fields(auto& self, auto& visit) {
    visit(self.trace, Field("trace", "Keep a trace beside the golden, so that a failure can name the agent."));
    visit(self.every,
          Field("every", "Keep a digest only this often. Above 1 tick, no trace is kept.").in(1, kMaxTicks));
  }
};

struct Mistake {
  std::filesystem::path file{};
  std::size_t line = 0;  ///< From 1; 0 if the file cannot be read.
  std::size_t column = 0;
  std::string message{};  ///< What is wrong, and what would be right.

  friend bool operator==(const Mistake&, const Mistake&) = default;
};

/// `file:line:column: message`.
[[nodiscard]] std::string to_string(const Mistake& mistake);

struct FlightRecording;
namespace levels {
class Places;
}  // namespace levels

struct Scenario {
  std::string name = "scenario";  ///< Safe as a file name.
  Tick ticks = 0;
  Preset preset = Preset::kRealistic;  ///< What `setup.settings` started from.
  Setup setup{};
  std::vector<TimedCommand> commands{};  ///< In tick order.
  std::vector<Expectation> expect{};
  GoldenOptions golden{};
  std::vector<std::filesystem::path> files{};  ///< The file that it came from, then all that it names.
  std::vector<Mistake> warnings{};  ///< What loads but is probably a slip, such as a key that fits no door.
  /// Set by load_flight(). The run then starts from its first snapshot, and `setup` only describes that.
  std::shared_ptr<const FlightRecording> flight{};
  /// The named places of the level that the grid came from, for the commands that Names reads later.
  std::shared_ptr<const levels::Places> places{};
};

/// Throws InputError. The mistakes that only building the world shows are left to make_world().
[[nodiscard]] Scenario load_scenario(const std::filesystem::path& file);
/// `file` names the text in messages, and is where the files that it names are looked for.
[[nodiscard]] Scenario parse_scenario(std::string text, const std::filesystem::path& file);
/// World(scenario.setup), with a SetupError turned into an InputError that names the line.
[[nodiscard]] World make_world(const Scenario& scenario);

inline constexpr std::size_t kMaxMistakes = 100;  ///< A check ends when it has found this many.

struct Findings {
  std::vector<Mistake> mistakes{};  ///< By file, the one that was checked first, and then by place.
  bool is_complete = true;          ///< False if these mistakes kept a part of the file from being checked.
  std::vector<std::filesystem::path> parts{};  ///< The includes, maps, levels and blueprints that it names.
  std::vector<Mistake> warnings{};             ///< As Scenario's.
};

/// Checks a scenario, a blueprint or a `.map`, going on past each mistake. A scenario has none exactly when
/// load_scenario() and make_world() succeed.
[[nodiscard]] Findings check_file(const std::filesystem::path& file);

/// The scenario format as a JSON Schema, draft 7.
[[nodiscard]] std::string scenario_schema();
/// Every key, setting, command and event, as a Markdown page.
[[nodiscard]] std::string scenario_reference();

/// One command as a scenario writes it, without `tick`. `source` names the text in messages. Throws InputError.
[[nodiscard]] Command parse_command(std::string text, const std::filesystem::path& source);

/// A JSON object with `commands` and `queries`. Each of those has the JSON Schema of each kind, by its name.
[[nodiscard]] std::string request_schemas();

/// The names in a scenario and in the commands that follow it. A world compares names byte by byte, so this
/// gives each name one Unicode spelling: the first that it met.
class Names {
 public:
  /// The first spelling of the name, or the name itself if it is new.
  [[nodiscard]] std::string spelling_of(std::string_view name) const;
  /// Respells the names in a scenario, and remembers the new ones. It leaves `unchecked` commands as they are.
  void unify(Scenario& scenario);
  /// parse_command(), with each name in its first spelling. Digits in quotes mean an NPC's name or tag, if
  /// there is one like that, and otherwise an id. A cell may be a named place of the scenario's level.
  [[nodiscard]] Command read_command(std::string text, const std::filesystem::path& source);

  /// One query, whose kind is under `ask`, with each name in its first spelling. Throws InputError.
  [[nodiscard]] Query read_query(std::string text, const std::filesystem::path& source) const;

 private:
  void unify(std::string& name, std::string_view key);

  std::map<std::string, std::string, std::less<>> spellings_;  ///< By NFC form. ASCII names are left out.
  std::vector<std::string> numeric_;                           ///< The names and tags that look like ids.
  std::shared_ptr<const levels::Places> places_;
};

/// A file that stands alone and loads as the same scenario.
[[nodiscard]] std::string to_yaml(const Scenario& scenario);
/// The same for the log of a game. It marks as `unchecked` each command that the loader would refuse or
/// respell, such as one for a squad of which some never existed, so that the file replays what the world was
/// given.
[[nodiscard]] std::string recording_to_yaml(Scenario recording);
[[nodiscard]] std::string to_yaml(const Expectation& expectation);
/// One command as a scenario writes it, without `tick` and without the key that `left_out` names.
[[nodiscard]] std::string to_yaml(const Command& command, std::string_view left_out = {});
/// A hash of what the scenario says, however the file spells it.
[[nodiscard]] std::uint64_t fingerprint(const Scenario& scenario);

/// Applies `key=value`, such as `path.cost=time`. Throws InputError.
void change_setting(Settings& settings, std::string_view assignment);
/// Ticks (`1200`) or time (`20s`, `250ms`, `2min`).
[[nodiscard]] std::optional<Duration> parse_duration(std::string_view text);
/// A hint for a wrong word: the nearest of `valid`, or a list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> valid);

/// A Moving AI `.map`. Throws InputError.
[[nodiscard]] Map load_map(const std::filesystem::path& file);
[[nodiscard]] Map parse_map(std::string text, const std::filesystem::path& file);

/// The cells of a `.map` as its file spells them, row after row, such as `W` for water. Throws InputError.
[[nodiscard]] std::string load_map_symbols(const std::filesystem::path& file);

/// A rectangle of cells that replaces those of a map.
struct MapPatch {
  Cell at{};  ///< Its north-west corner on the map.
  std::shared_ptr<const Map> cells{};
};

/// A query of a `.scen` file: Moving AI's version 1, or version 2 of the Grid-based Path Planning Competition.
struct ListedQuery {
  Cell from{};
  Cell to{};
  double cost = 0;
  std::vector<MapPatch> patches{};  ///< In version 2, the changes to the map since the query before.

  /// Whether the path has the listed cost, or is invalid where the list says so.
  [[nodiscard]] bool agrees_with(const Path& path) const;
};

/// Throws InputError, also for queries that were made for a map of another size.
[[nodiscard]] std::vector<ListedQuery> load_queries(const std::filesystem::path& file, const Map& map);
[[nodiscard]] std::vector<ListedQuery> parse_queries(std::string text, const std::filesystem::path& file,
                                                     const Map& map);

/// The open floor that a list of version 2 starts on. Throws InputError, also for version 1, which has no map.
[[nodiscard]] Map load_query_map(const std::filesystem::path& file);
/// Changes the world's cells to the patch's, which takes one tick.
void apply_patch(World& world, const MapPatch& patch);

/// The `type` of each kind of event, by its index in Event.
[[nodiscard]] std::span<const std::string_view> event_names();
[[nodiscard]] std::string to_json(const Event& event);
[[nodiscard]] std::string to_json(const Path& path);
[[nodiscard]] std::string to_json(const Answer& answer);
[[nodiscard]] std::string to_json(const NamedLink& link);
/// Sixteen hex digits.
[[nodiscard]] std::string to_hex(std::uint64_t digest);
/// Appends the world's line of `ticks.jsonl`, with its line end.
void append_tick_record(std::string& out, const World& world, bool with_state);

}  // namespace navsim
