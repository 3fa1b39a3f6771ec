#include "fuzz/readers.hpp"

#include <span>

#include "desync/peer.hpp"
#include "formats/check.hpp"
#include "formats/text.hpp"
#include "replay/golden.hpp"
#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

constexpr const char* kFuzzedName = "no-folder/fuzzed.yaml";
constexpr std::string_view kWorldMagic = "NAVSNAP\n";

std::uint64_t checksum_of(const std::string& input) {
  Checksum checksum;
  checksum.add(input);
  return checksum.value();
}

std::string sealed(std::string input) {
  append_word(input, checksum_of(input));
  return input;
}

std::string unsealed(const std::string& file) { return file.substr(0, file.size() - kWordBytes); }

template <auto Read>
bool is_accepted(const std::string& input) {
  try {
    Read(input);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const SnapshotError&) {
    return false;
  }
}

/// A scenario that loads must also run its first ticks, and load the same after it is written out.
void play_scenario(const std::string& input) {
  const Scenario scenario = parse_scenario(input, kFuzzedName);
  Playback playback(scenario);
  play_to(playback, 2);
  static_cast<void>(playback.results());
  static_cast<void>(playback.metrics());
  const std::string text = to_yaml(scenario);
  try {
    if (to_yaml(parsed(text)) != text) {
      throw InputError("it loads as another scenario");
    }
  } catch (const InputError& error) {
    throw std::logic_error(error.what() + ("\n" + text));
  }
}

/// `check` must find a mistake exactly when loading does. Large maps are skipped, as they only slow the fuzzer.
bool feed_scenario(const std::string& input) {
  try {
    if (parse_scenario(input, kFuzzedName).setup.map.cells.size() > 10'000) {
      return true;
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is thrown again below.
  }
  const bool is_valid = is_accepted<play_scenario>(input);
  const Findings findings = check_content(input, kFuzzedName);
  const bool is_blueprint =
      findings.mistakes.empty() && lower_case(input).find("placements") != std::string::npos;
  if (findings.mistakes.empty() != is_valid && !is_blueprint) {
    throw std::logic_error("the check and the loader disagree");
  }
  return is_valid;
}

/// A map, and after a `|` its queries.
void read_map(const std::string& input) {
  const std::size_t bar = input.find('|');
  const Map map = parse_map(input.substr(0, bar), "fuzzed.map");
  static_cast<void>(parse_queries(input.substr(bar + 1), "fuzzed.scen", map));
}

void read_golden(const std::string& input) {
  std::istringstream in(input + "checksum " + to_hex(checksum_of(input)) + "\n");
  GoldenReader reader(in, "fuzzed.golden");
  for (Tick tick = 0; tick < reader.head().ticks + reader.head().every; tick += reader.head().every) {
    reader.next_digest();
  }
}

Scenario short_and_busy() {
  Scenario scenario = parsed(kBusy);
  scenario.ticks = 24;
  return scenario;
}

void read_trace(const std::string& input) {
  static const std::string sound = trace_of(short_and_busy());
  std::istringstream first(sealed(input));
  std::istringstream second(sound);
  TraceReader fuzzed(first, "fuzzed.navtrace");
  TraceReader other(second, "sound.navtrace");
  static_cast<void>(describe(compare_traces(fuzzed, other).value_or(Comparison{})));
  fuzzed.seek(0);
}

/// A world's own snapshot, or the file of `run --save` around one.
void read_snapshot(const std::string& input) {
  const std::string bytes = sealed(input);
  if (input.starts_with(kWorldMagic)) {
    World world = World::load(std::as_bytes(std::span(bytes)));
    for (int tick = 0; tick < 12; ++tick) {
      world.step();
    }
    return;
  }
  static const Scenario scenario = parsed(kBusy);
  std::istringstream in(bytes);
  Playback playback(scenario, in, "fuzzed.snap");
  playback.step();
  static_cast<void>(playback.results());
}

/// Compares a file with a sound run, as `diff --salvage` does.
void diagnose_file(const std::string& name, const std::string& content) {
  static const Folder folder;
  folder.write("sound.yaml", to_yaml(short_and_busy()));
  folder.write(name, content);
  static_cast<void>(describe(diagnose(folder / "sound.yaml", folder / name, {.salvage = true})));
}

/// The snapshots inside have checksums of their own, which are corrected too. Long recordings are only loaded,
/// as they would slow the fuzzer.
void read_flight(const std::string& input) {
  const std::string bytes = sealed(input);
  FlightRecording recording = FlightRecording::load(std::as_bytes(std::span(bytes)));
  for (FlightRecording::Snapshot& snapshot : recording.snapshots) {
    const std::string inner = sealed(unsealed(text_of(snapshot.bytes)));
    std::ranges::copy(std::as_bytes(std::span(inner)).first(snapshot.bytes.size()), snapshot.bytes.begin());
  }
  if (recording.last_tick() - recording.first_tick() < 200) {
    diagnose_file("fuzzed.navflight", text_of(recording.save()));
  }
}

void read_log(const std::string& input) { diagnose_file("fuzzed.jsonl", input); }
void read_cut_trace(const std::string& input) { diagnose_file("fuzzed.navtrace", input); }

std::vector<std::string> flight_samples() {
  Peer peer(replaced(kBusy, "tick: 5,", "tick: 6,"), 10);
  peer.play_to(22);
  return {unsealed(peer.flight())};
}

std::vector<std::string> log_samples() {
  const Scenario scenario = parsed(replaced(kBusy, "seed: 7", "seed: 8"));
  Playback playback(scenario);
  playback.step();
  std::vector<std::string> samples(2);
  append_tick_record(samples[0], playback.world(), false);
  append_tick_record(samples[1], playback.world(), true);
  return samples;
}

std::vector<std::string> golden_samples() {
  GoldenWriter writer;
  for (std::uint64_t digest = 0; digest < 8; ++digest) {
    writer.add(digest);
  }
  std::ostringstream text;
  writer.write(text, {.ticks = 20, .counts = {{"arrived", 2}}, .every = 3, .metrics = Metrics{.detour = 1.5}});
  return {text.str().substr(0, text.str().find("checksum"))};
}

std::vector<std::string> snapshot_samples() {
  std::vector<std::string> samples;
  for (const Tick tick : {1, 45}) {
    const Scenario scenario = parsed(kBusy);
    Playback playback(scenario);
    play_to(playback, tick);
    const std::vector<std::byte> world = playback.world().save();
    samples.insert(samples.end(),
                   {unsealed(snapshot_of(scenario, tick)),
                    unsealed(std::string(reinterpret_cast<const char*>(world.data()), world.size()))});
  }
  return samples;
}

}  // namespace

std::vector<FuzzedReader> fuzzed_readers() {
  using Samples = std::vector<std::string>;
  constexpr const char* kAnchors =
      "x-a: &a {id: 1, at: [0, 0]}\nticks: 1s\ngrid: {levels: [['.H'], ['#H']], scale: 2}\n"
      "npcs:\n- <<: *a\n  order: {do: wander}\n";
  constexpr const char* kRooms =
      R"({"ticks": 9, "rooms": [{"id": "den", "area": [0, 0, 5, 4], "walled": true, "doors": [[0, 1]],
"props": [{"id": "sofa", "at": [2, 2], "span": [2, 1]}]}], "npcs": [{"id": 1, "at": [1, 1], "status": "idle"}],
"commands": [{"do": "navigate", "npc": 1, "target": "sofa \ud83d\ude00"}], "expect": [{"npc": 1, "room": "den"}]})";
  constexpr const char* kMapAndList =
      "type octile\nheight 2\nwidth 2\nmap\n.T\n@G\n|version 1\n0 a 2 2 0 0 1 1 0\n";
  return {
      {"scenario", feed_scenario, [] { return Samples{kBusy, kTurning, kAnchors, kRooms}; }},
      {"map", is_accepted<read_map>, [] { return Samples{kMapAndList}; }},
      {"golden", is_accepted<read_golden>, golden_samples},
      {"trace", is_accepted<read_trace>, [] { return Samples{unsealed(trace_of(short_and_busy()))}; }},
      {"snapshot", is_accepted<read_snapshot>, snapshot_samples},
      {"flight", is_accepted<read_flight>, flight_samples},
      {"log", is_accepted<read_log>, log_samples},
      {"salvage", is_accepted<read_cut_trace>, [] { return Samples{unsealed(trace_of(short_and_busy()))}; }}};
}

}  // namespace navsim::test
