#include "fuzz/readers.hpp"

#include <span>

#include "desync/peer.hpp"
#include "formats/check.hpp"
#include "formats/text.hpp"
#include "replay/golden.hpp"
#include "support/folder.hpp"
#include "support/levels.hpp"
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

/// A level, and after a `|` each, the two files that it may name. The map that comes out must be sound.
void read_level_file(const std::string& name, const std::string& input, const std::string& rules) {
  static const Folder folder;
  std::size_t start = 0;
  for (const std::string& file : {name, std::string("town.tsx"), std::string("boulder.tx")}) {
    const std::size_t end =
        name.ends_with(".png") ? input.size() : std::min(input.find('|', start), input.size());
    folder.write(file, input.substr(start, end - start));
    start = std::min(end + 1, input.size());
  }
  const std::string text = "ticks: 1\ngrid: {file: " + name + ", cells: [" + rules + "]}\n";
  Scenario scenario = parse_scenario(text, folder / "fuzzed.yaml");
  const Map& map = scenario.setup.map;
  if (map.cells.empty() || std::ssize(map.cells) != std::int64_t{map.width} * map.height ||
      map.cells.find_first_not_of(kBuiltInCells) != std::string::npos) {
    throw std::logic_error("the map is not sound");
  }
  Names names;
  names.unify(scenario);
  for (const std::string place : {"Boulder", "Things/Hut", "Door"}) {
    try {
      static_cast<void>(names.read_command("{do: teleport, npc: 1, to: " + place + "}", ""));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the level need not have that place.
    }
  }
}

constexpr const char* kFuzzedRules =
    "{cell: '#'}, {tile: 2, tileset: town, cell: ','}, {class: rock, cell: H}, {property: depth, equals: 2, "
    "cell: _}";

void read_tiled_map(const std::string& input) { read_level_file("fuzzed.tmx", input, kFuzzedRules); }
void read_ldtk_project(const std::string& input) {
  read_level_file("fuzzed.ldtk", input,
                  kFuzzedRules + std::string(", {layer: Solid, value: walls, cell: '#'}"));
}

/// Each chunk's checksum is corrected.
void read_picture(const std::string& input) {
  constexpr std::size_t kFrame = 12;  // The length, the four letters and the checksum.
  std::string bytes = input;
  for (std::size_t at = kPngMagic.size(); at + kFrame <= bytes.size();) {
    std::size_t length = 0;
    for (const unsigned char byte : bytes.substr(at, 4)) {
      length = length << 8U | byte;
    }
    if (at + kFrame + length <= bytes.size()) {
      bytes.replace(at, kFrame + length, png_chunk(bytes.substr(at + 4, length + 4)));
    }
    at += kFrame + length;
  }
  read_level_file("fuzzed.png", bytes, "{colour: '#000000', cell: '#'}");
}

std::vector<std::string> tiled_samples() {
  const std::string named = std::string("|") + kTileset + '|' + kTemplate;
  const std::string infinite =
      R"(<map infinite="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="town.tsx"/>
<layer><data encoding="base64" compression="zlib"><chunk x="-3" width="2" height="1">eJxjZGBgYAJiAAAYAAQ=</chunk></data></layer>
<layer><data encoding="base64" compression="zstd"><chunk y="4" width="1" height="1">KLUv/SAEIQAAAQAAAA==</chunk></data></layer>
<objectgroup><object name="Hut" width="30" height="20" rotation="30"><ellipse/></object>
<object width="9" height="40"><capsule/></object></objectgroup></map>)";
  return {kTmx + named, kTmj + named, infinite + named};
}

std::vector<std::string> ldtk_samples() {
  const std::string level = kLdtkLevel;
  return {ldtk_project(R"("levels": [)" + level + "]"),
          ldtk_project(R"("worlds": [{"identifier": "Day", "levels": [{"externalRelPath": "town.tsx"}]}])") +
              '|' + level};
}

std::vector<std::string> picture_samples() {
  return {png_row(3, 8, 0, "abc"), png_row(1, 16, 6, "rrggbbaa"),
          png_row(4, 2, 3, "\x11", png_chunk("PLTEabcdef") + png_chunk("tRNSa"))};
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
      {"tiled", is_accepted<read_tiled_map>, tiled_samples},
      {"ldtk", is_accepted<read_ldtk_project>, ldtk_samples},
      {"png", is_accepted<read_picture>, picture_samples},
      {"golden", is_accepted<read_golden>, golden_samples},
      {"trace", is_accepted<read_trace>, [] { return Samples{unsealed(trace_of(short_and_busy()))}; }},
      {"snapshot", is_accepted<read_snapshot>, snapshot_samples},
      {"flight", is_accepted<read_flight>, flight_samples},
      {"log", is_accepted<read_log>, log_samples},
      {"salvage", is_accepted<read_cut_trace>, [] { return Samples{unsealed(trace_of(short_and_busy()))}; }}};
}

}  // namespace navsim::test
