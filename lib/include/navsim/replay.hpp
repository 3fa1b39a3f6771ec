// Playing a scenario, recording it, and proving that it plays the same again. Part of navsim::replay.
// A file that is damaged, newer or unwritable is an InputError that names it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <navsim/metrics.hpp>
#include <navsim/scenario.hpp>
#include <navsim/session.hpp>
#include <navsim/world.hpp>

namespace navsim {

inline constexpr std::uint32_t kTraceVersion = 1;
inline constexpr std::uint32_t kGoldenVersion = 2;
inline constexpr std::uint32_t kRunSnapshotVersion = 1;  ///< Of Playback::save().

/// Writes to a temporary file and renames it on commit(), so a crash or a full disk leaves the old file whole.
class AtomicFile {
 public:
  /// Creates any missing parent folders.
  explicit AtomicFile(std::filesystem::path file);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] std::ostream& stream();
  void throw_if_failed() const;
  void commit();

 private:
  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::unique_ptr<std::ofstream> stream_;
};

void write_file(const std::filesystem::path& file, std::string_view content);

// Playing

/// The outcome of an expectation. It is open, that is undecided, if the run stopped before the scenario's end,
/// or was resumed after the ticks that would decide it.
enum class Standing : std::uint8_t { kHeld, kFailed, kOpen };
constexpr auto names_of(Standing /*tag*/) { return spellings("held", "failed", "open"); }

struct ExpectationResult {
  std::string expectation{};  ///< As YAML.
  Standing outcome = Standing::kHeld;
  std::optional<Tick> tick{};  ///< When it failed.
  std::string detail{};        ///< What happened instead.
  /// The agent that failed it, or else the only one that it names. At most one of the two is set.
  std::optional<NpcId> npc{};
  std::optional<BugId> bug{};
};

/// Whether bytes begin as those of World::save() or of `run --save` do.
[[nodiscard]] bool starts_as_snapshot(std::string_view head);
/// The world in a snapshot from World::save() or from `run --save`. `file` names the bytes in messages. With a
/// scenario, it refuses a snapshot that is plainly of another.
[[nodiscard]] World parse_snapshot(std::string_view bytes, const std::filesystem::path& file,
                                   const Scenario* scenario = nullptr);

/// A Session that plays a scenario's commands and checks its expectations. The scenario must outlive it.
class Playback {
 public:
  explicit Playback(const Scenario& scenario);
  /// Resumes from save(). The scenario may have changed only in its later commands and its expectations.
  /// It also resumes from World::save(), and then counts and measures only the later ticks.
  Playback(const Scenario& scenario, std::istream& snapshot, const std::filesystem::path& name);
  Playback(const Scenario& scenario, const std::filesystem::path& snapshot);
  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  /// Applies the next tick's commands, and steps.
  void step();
  void save(std::ostream& out) const;

  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;
  /// The commands that the last step() applied.
  [[nodiscard]] std::span<const TimedCommand> last_commands() const;
  /// How many events of each kind there have been since tick 0, in the order of event_names().
  [[nodiscard]] std::span<const std::int64_t> event_counts() const;
  /// The result of each expectation, if the run were to end now.
  [[nodiscard]] std::vector<ExpectationResult> results() const;
  /// Those of them that have failed.
  [[nodiscard]] std::vector<ExpectationResult> failures() const;
  /// For a flight recording: the first tick whose digest was not the one that the game saw.
  /// The playback rejoins the game at the recording's next snapshot.
  [[nodiscard]] std::optional<Tick> departure() const;
  /// How well the NPCs have moved since tick 0. It looks at every NPC, so it is not for every tick.
  [[nodiscard]] Metrics metrics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A Session whose log is kept as a scenario, which replays a game with the same digests.
class Recorder {
 public:
  /// Throws SetupError.
  explicit Recorder(Setup setup, std::string name = "recording");

  void configure(HostOptions options) { session_.world().configure(std::move(options)); }
  void apply(Command command);
  void step();
  Tick advance(std::chrono::nanoseconds elapsed);
  /// Goes back to a copy of world() that was taken with no command waiting, and forgets what came after.
  void roll_back(const World& earlier);

  [[nodiscard]] const World& world() const { return session_.world(); }
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  void save(const std::filesystem::path& file) const;

 private:
  void take_log();

  Session session_;
  Scenario scenario_;
};

// Traces

/// All that can be observed in one tick. It points into its world or reader, and is valid until that moves to
/// another tick.
struct Frame {
  Tick tick = 0;
  std::uint64_t digest = 0;
  Table npcs{};
  Table bugs{};
  std::span<const Event> events{};
  const Map* map = nullptr;
  std::span<const Cell> changed_cells{};
  std::span<const Door> doors{};
  std::span<const Cell> exits{};
  std::span<const Room> rooms{};
  std::uint64_t rooms_stamp = 0;  ///< Within one run, it changes when `rooms` does.
  std::span<const NamedLink> links{};
};

[[nodiscard]] Frame frame_of(const World& world);

/// An NPC's name, role and class. A trace stores them in the NPC's first tick, and again in each key frame.
struct NpcLabel {
  std::string name{};
  std::string role{};
  bool player = false;
  MilliDegrees angle_offset = 0;
  bool flies = false;
  std::string layer{};  ///< Empty in a trace that has no classes.
  double mass = 1;

  friend bool operator==(const NpcLabel&, const NpcLabel&) = default;

  static void fields(auto& self, auto& visit) {
    visit(self.name, Field("name"));
    visit(self.role, Field("role"));
    visit(self.player, Field("player"));
    visit(self.angle_offset, Field("angle_offset"));
    visit(self.flies, Field("flies"));
    visit(self.layer, Field("layer"));
    visit(self.mass, Field("mass"));
  }
};

/// Empty if there is no such NPC.
[[nodiscard]] NpcLabel label_of(const World& world, NpcId id);

/// Writes a trace: all that the digest covers, plus the exits and NPCs' labels. Diagnostics are left out.
class TraceWriter {
 public:
  /// Starts with the world's present tick.
  TraceWriter(std::ostream& out, std::string_view name, const World& world);
  TraceWriter(const TraceWriter&) = delete;
  TraceWriter& operator=(const TraceWriter&) = delete;
  ~TraceWriter();

  /// Call it after every step().
  void add(const World& world);
  void finish();

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

struct TraceInfo {
  std::string name{};
  std::uint32_t engine_revision = 0;
  std::int32_t tick_rate = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t last_digest = 0;
};

/// Whether a file has a trace's extension or its first bytes.
[[nodiscard]] bool is_trace(const std::filesystem::path& file);

/// Checks the whole file first, and starts at its first tick.
class TraceReader {
 public:
  explicit TraceReader(const std::filesystem::path& file);
  /// The stream must outlive the reader.
  TraceReader(std::istream& in, const std::filesystem::path& name);
  TraceReader(const TraceReader&) = delete;
  TraceReader& operator=(const TraceReader&) = delete;
  ~TraceReader();

  [[nodiscard]] const TraceInfo& info() const;
  [[nodiscard]] const Frame& frame() const;
  /// Empty if the NPC has not been seen since the last key frame.
  [[nodiscard]] NpcLabel label(NpcId id) const;
  /// Goes to the next tick. At the last one it returns false, and frame() stays as it is.
  bool next();
  /// Goes to the nearest tick that the trace has, decoding forward from the key frame before it.
  void seek(Tick tick);

 private:
  class Decoder;
  std::unique_ptr<Decoder> decoder_;
};

// Comparing

struct Difference {
  Tick tick = 0;
  /// "npc", "bug", "prop", "cell", "door", "link" or "event"; "run" for its length; else "digest" or
  /// "checksum".
  std::string part{};
  std::string id = "null";  ///< As JSON, like the two values.
  std::string label{};      ///< An NPC's name.
  std::string field{};
  std::string expected = "null";
  std::string actual = "null";
};

/// How many NPCs arrive, or bugs exit, at another time in the second run, from the first difference on.
struct Timing {
  std::int64_t later = 0;
  std::int64_t earlier = 0;
  std::int64_t never = 0;  ///< Those that do so only in the first run.
  std::int64_t newly = 0;  ///< Those that do so only in the second.
  Tick most_later = 0;
  Tick most_earlier = 0;
};

struct CountChange {
  std::string event{};
  std::int64_t expected = 0;
  std::int64_t actual = 0;
};

/// How two runs differ after their first difference.
struct Consequences {
  bool counts_only = false;  ///< There was no trace to compare with.
  Timing arrivals{};
  Timing exits{};
  std::vector<CountChange> counts{};  ///< The kinds of event whose totals differ, recoveries among them.
  double drift = 0;  ///< The greatest distance between an NPC's positions in the two runs, in cells.
  NpcId drift_npc{};
  Tick drift_tick = 0;
  std::int64_t end_elsewhere = 0;  ///< NPCs for which that is over half a cell in the last shared tick.
};

struct Comparison {
  Difference first{};
  std::optional<Consequences> consequences{};
};

/// Nothing if the digests are equal.
[[nodiscard]] std::optional<Difference> first_difference(const Frame& expected, const Frame& actual);
/// Nothing for equal runs. A resumed run is compared from where it starts.
[[nodiscard]] std::optional<Comparison> compare_traces(TraceReader& expected, TraceReader& actual);
/// "tick 412, NPC 17 (guard), pos.x: expected 12.25, got 12.31; from then on 3 NPCs arrive later ..."
[[nodiscard]] std::string describe(const Comparison& comparison);

// Verifying

/// A way to run a world that must not change the run.
struct Variation {
  std::string name{};
  HostOptions options{};
  std::function<void(World&)> at_samples{};  ///< Called between ticks, at about 32 points of the run.
};

/// Jobs in reverse order, each vector target, cold caches, a copy, and save and load. The library has no
/// threads, so the caller adds variations with thread pools.
[[nodiscard]] std::vector<Variation> standard_variations();

enum class Verdict : std::uint8_t {
  kPass,
  kMissing,
  kScenarioChanged,
  kEngineChanged,
  kNondeterministic,
  kExpectationFailed,
  kError
};
constexpr auto names_of(Verdict /*tag*/) {
  return spellings("pass", "missing", "scenario_changed", "engine_changed", "nondeterministic",
                   "expectation_failed", "error");
}

struct VerifyOptions {
  bool update = false;
  HostOptions host{};
  std::vector<Variation> variations{};  ///< What `--strict` compares.
  std::filesystem::path keep_trace{};   ///< Where a failure's trace goes, if anywhere.
  /// How often an update keeps a digest, unless the scenario says. By default, as often as the old golden did.
  std::optional<Duration> every{};
};

inline constexpr std::size_t kMaxChangedCells = 1000;

/// A cell of the map that is not what it was when the golden was recorded.
struct ChangedCell {
  Cell at{};
  char expected = '.';
  char actual = '.';
};

struct Verification {
  Verdict verdict = Verdict::kPass;
  std::string message{};
  std::optional<Comparison> comparison{};  ///< Against the golden; after an update, against the old one.
  std::vector<ExpectationResult> failed{};
  bool updated = false;
  bool kept_trace = false;
  std::filesystem::path golden_trace{};  ///< The trace that the run was compared with, if there was one.
  /// With a sparse golden, the earliest tick in which the runs may differ. `comparison` has the latest.
  std::optional<Tick> diverged_from{};
  Metrics metrics{};                        ///< Of this run.
  std::optional<Metrics> golden_metrics{};  ///< Those that the golden had. Version 1 has none.
  /// In the first tick that differs, row after row; at most kMaxChangedCells. It takes the golden's trace.
  std::vector<ChangedCell> changed_cells{};
};

/// Runs a scenario against a `.golden` and the `.navtrace` beside it. Bad files are the verdict kError.
[[nodiscard]] Verification verify_scenario(const Scenario& scenario, const std::filesystem::path& golden,
                                           const VerifyOptions& options = {});

// Sweeping

struct Failure {
  std::string kind{};  ///< An invariant, such as "in_wall"; "expect_2" for the second expectation; or "setup".
  Tick tick = 0;
  std::string message{};
  std::optional<NpcId> npc{};  ///< The NPC that it is about, if it is about one.
};

/// Runs a scenario, checking invariants and expectations. Returns the first failure of each kind.
[[nodiscard]] std::vector<Failure> find_failures(const Scenario& scenario);
/// Makes a small test case: removes agents, commands, doors, links and ticks for as long as the run still
/// fails.
[[nodiscard]] Scenario shrink(const Scenario& scenario, const Failure& failure);

}  // namespace navsim
