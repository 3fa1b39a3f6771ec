// Compares two files of any kinds: first what shows, and then why.
#include <algorithm>

#include <fmt/format.h>

#include <navsim/desync.hpp>

#include "replay/causes.hpp"
#include "replay/difference.hpp"

namespace navsim {
namespace {

std::string extent_of(const RunFile& run) {
  return run.first_tick == run.last_tick
             ? fmt::format("{} is a {} of tick {}", run.file.string(), name_of(run.kind), run.last_tick)
             : fmt::format("{} is a {} of ticks {} to {}", run.file.string(), name_of(run.kind), run.first_tick,
                           run.last_tick);
}

[[noreturn]] void fail_to_overlap(const RunFile& expected, const RunFile& actual) {
  const RunFile& earlier = expected.last_tick < actual.last_tick ? expected : actual;
  std::string_view advice = "save both in the same tick";
  if (earlier.kind == RunKind::kScenario) {
    advice = "give the scenario more `ticks`";
  } else if (expected.kind == RunKind::kFlight && actual.kind == RunKind::kFlight) {
    advice = "save both as soon as the peers disagree, or keep more ticks";
  } else if (earlier.kind != RunKind::kSnapshot) {
    advice = "give files of the same part of the run";
  }
  throw InputError(fmt::format("{}, and {}. They have no tick in common; {}", extent_of(expected),
                               extent_of(actual), advice));
}

/// Compares ticks of which one side has no frames: by their digests, and then by their lines of a log.
std::optional<Comparison> compare_digests(RunFile& expected, RunFile& actual, Tick first, Tick last) {
  for (Tick tick = first; tick <= last;) {
    if (const Tick known = std::max(expected.next_known(tick), actual.next_known(tick)); known > tick) {
      tick = known;
    } else if (expected.digest_at(tick) == actual.digest_at(tick)) {
      ++tick;
    } else {
      Difference difference =
          line_difference(expected.line_at(tick), actual.line_at(tick))
              .value_or(hash_difference("digest", tick, expected.digest_at(tick), actual.digest_at(tick)));
      difference.tick = tick;
      return Comparison{.first = difference};
    }
  }
  return std::nullopt;
}

bool has_shared_digest(const RunFile& expected, const RunFile& actual, Tick first, Tick last) {
  for (Tick tick = first; tick <= last;) {
    if (const Tick known = std::max(expected.next_known(tick), actual.next_known(tick));
        std::exchange(tick, known) == known) {
      return true;
    }
  }
  return false;
}

std::optional<Comparison> compare_visible(RunFile& expected, RunFile& actual, Tick first, Tick last) {
  const bool lengths_count = !expected.is_open_ended() && !actual.is_open_ended();
  const Tick last_frame = std::min(expected.last_frame, actual.last_frame);
  std::optional<Comparison> found;
  if (first <= last_frame) {
    found =
        compare_frames(*expected.frames, *actual.frames, first, lengths_count ? expected.last_tick : last_frame,
                       lengths_count ? actual.last_tick : last_frame);
  }
  found = found ? found : compare_digests(expected, actual, std::max(first, last_frame + 1), last);
  if (!found && lengths_count && expected.last_tick != actual.last_tick) {
    return Comparison{.first = length_difference(expected.last_tick, actual.last_tick)};
  }
  // One tick has no sequel, and that of a replay which the game's digests contradict is not the game's.
  if (found && !lengths_count && (first == last || found->first.part == "digest")) {
    found->consequences.reset();
  }
  return found;
}

/// What files without commands or inner state still prove.
std::optional<Suspect> evident_cause(const RunFile& expected, const RunFile& actual, const Difference& first) {
  if (expected.tick_rate != actual.tick_rate && std::min(expected.tick_rate, actual.tick_rate) > 0) {
    return Suspect{Cause{.difference = {.part = "setting",
                                        .field = "tick_rate",
                                        .expected = std::to_string(expected.tick_rate),
                                        .actual = std::to_string(actual.tick_rate)}},
                   "The two runs were not set up alike."};
  }
  if (first.tick == 0 && first.part != "digest") {
    return Suspect{Cause{.difference = first, .is_certain = false},
                   "The two runs were not set up alike. Their scenarios would show how."};
  }
  return std::nullopt;
}

std::string blindness_of(const RunFile& expected, const RunFile& actual) {
  return fmt::format("A {} holds neither the commands nor the inner state",
                     name_of((expected.scenario ? actual : expected).kind));
}

std::string why_unknown(const RunFile& expected, const RunFile& actual, const Difference& first) {
  if (first.part == "run") {
    return "The runs agree for as long as both last.";
  }
  const bool has_both = expected.scenario && actual.scenario;
  if (has_both && first.tick == std::max(expected.first_tick, actual.first_tick)) {
    return fmt::format(
        "The states are equal in tick {}, but a digest covers the past too: the runs differed earlier, "
        "and came together again. Files of earlier ticks would show how.",
        first.tick);
  }
  if (has_both) {
    return "The commands and the stored states are the same, and the digests are not. Check that the game "
           "calls "
           "record() before every step.";
  }
  return fmt::format(
      "{}. To learn the cause, give a scenario or a flight recording of each run, or a snapshot of each from "
      "tick {}.",
      blindness_of(expected, actual), std::max<Tick>(first.tick - 1, 0));
}

void note_files(const RunFile& expected, const RunFile& actual, std::vector<std::string>& notes) {
  for (const RunFile* const run : {&expected, &actual}) {
    if (run->was_cut && run->kind == RunKind::kTrace && run->last_frame < run->last_tick) {
      notes.push_back(fmt::format("{} was cut short. Of ticks {} to {}, its last, only the digests are left.",
                                  run->file.string(), std::max(run->last_frame + 1, run->first_tick),
                                  run->last_tick));
    } else if (run->was_cut) {
      notes.push_back(
          fmt::format("{} was cut short. It is whole up to tick {}.", run->file.string(), run->last_tick));
    }
  }
  const auto names_revision = [](const RunFile& run) {
    return run.kind != RunKind::kLog && run.kind != RunKind::kSnapshot;
  };
  if (names_revision(expected) && names_revision(actual) &&
      expected.engine_revision != actual.engine_revision) {
    notes.push_back(
        fmt::format("A is of engine revision {} and B of revision {}, which alone can make runs differ.",
                    expected.engine_revision, actual.engine_revision));
  } else if (expected.kind == RunKind::kFlight && expected.engine_revision != kEngineRevision) {
    notes.push_back(
        fmt::format("Both are of engine revision {}. This navsim has revision {}, so its replays may differ.",
                    expected.engine_revision, kEngineRevision));
  }
}

}  // namespace

Diagnosis diagnose(const std::filesystem::path& expected_file, const std::filesystem::path& actual_file,
                   const DiagnoseOptions& options) {
  RunFile expected(expected_file, options);
  RunFile actual(actual_file, options);
  SharedTicks ticks{std::max(expected.first_tick, actual.first_tick),
                    std::min(expected.last_tick, actual.last_tick)};
  const bool are_whole_traces = expected.kind == RunKind::kTrace && actual.kind == RunKind::kTrace &&
                                !expected.was_cut && !actual.was_cut;
  if (!are_whole_traces && !has_shared_digest(expected, actual, ticks.first, ticks.last)) {
    fail_to_overlap(expected, actual);
  }
  Diagnosis diagnosis{.first_tick = ticks.first,
                      .last_tick = ticks.last,
                      .comparison = compare_visible(expected, actual, ticks.first, ticks.last),
                      .expected_tick_rate = expected.tick_rate,
                      .actual_tick_rate = actual.tick_rate};
  if (diagnosis.comparison && diagnosis.comparison->first.part != "run") {
    ticks.parted = diagnosis.comparison->first.tick;
  }
  std::vector<Suspect> suspects = find_suspects(expected, actual, ticks, options.host);
  if (diagnosis.comparison && (suspects.empty() || !suspects.front().cause)) {
    const Difference& first = diagnosis.comparison->first;
    suspects.insert(suspects.begin(),
                    evident_cause(expected, actual, first)
                        .value_or(Suspect{std::nullopt, why_unknown(expected, actual, first)}));
  }
  for (const Suspect& suspect : suspects) {
    const bool is_another = suspect.cause && diagnosis.cause;
    diagnosis.notes.push_back(
        is_another
            ? fmt::format("Besides, {}. {}", describe(Comparison{suspect.cause->difference}), suspect.note)
            : suspect.note);
    diagnosis.cause = diagnosis.cause ? diagnosis.cause : suspect.cause;
  }
  if (diagnosis.cause && !diagnosis.comparison) {
    diagnosis.comparison = Comparison{.first = diagnosis.cause->difference};
    diagnosis.has_shown = false;
  }
  if (!diagnosis.comparison && expected.scenario.has_value() != actual.scenario.has_value()) {
    diagnosis.notes.push_back(blindness_of(expected, actual) + ", so only what shows was compared.");
  }
  note_files(expected, actual, diagnosis.notes);
  return diagnosis;
}

std::string describe(const Diagnosis& diagnosis) {
  constexpr std::size_t kMostFields = 8;
  std::string text;
  if (diagnosis.comparison && diagnosis.has_shown) {
    text = describe(*diagnosis.comparison) + '\n';
  } else {
    const std::string when =
        diagnosis.first_tick == diagnosis.last_tick
            ? fmt::format(" in tick {}", diagnosis.last_tick)
            : fmt::format(", from tick {} to tick {}", diagnosis.first_tick, diagnosis.last_tick);
    text = diagnosis.comparison ? fmt::format("the runs look the same{}, but their inner state differs\n", when)
                                : fmt::format("the runs are the same{}\n", when);
  }
  if (diagnosis.cause) {
    text += fmt::format("{}cause: {}\n", diagnosis.cause->is_certain ? "" : "likely ",
                        describe(Comparison{diagnosis.cause->difference}));
  } else if (diagnosis.comparison) {
    text += "cause: unknown\n";
  }
  for (const std::string& note : diagnosis.notes) {
    text += fmt::format("  {}\n", note);
  }
  if (diagnosis.cause && diagnosis.cause->fields.size() > 1) {
    const std::vector<DifferingField>& fields = diagnosis.cause->fields;
    text += fmt::format("{} fields differ in tick {}:\n", fields.size(), fields.front().first.tick);
    for (const auto& [first, count] : std::span(fields).first(std::min(fields.size(), kMostFields))) {
      text += fmt::format("  {}{}\n", describe_field(first),
                          count > 1 ? fmt::format(" (and {} more)", count - 1) : "");
    }
    text += fields.size() > kMostFields ? "  ... --json lists them all\n" : "";
  }
  return text;
}

}  // namespace navsim
