#include "replay/strict.hpp"

#include <algorithm>

#include "replay/difference.hpp"

namespace navsim {
namespace {

/// Odd, so that the samples do not always fall on the same phase of a timer.
Tick odd_stride(Tick ticks, Tick samples) { return (ticks / samples) | 1; }

/// The checksum reads the whole state, so a large world can afford it only now and then.
Tick checksum_stride(const World& world, Tick ticks) {
  constexpr Tick kBytesInAll = Tick{1} << 26U;
  constexpr Tick kLeastChecks = 32;
  return odd_stride(ticks, std::max(kLeastChecks, kBytesInAll / std::ssize(world.save())));
}

std::optional<Difference> compare_worlds(const World& expected, bool checks_inside, const World& actual) {
  if (expected.digest() != actual.digest()) {
    std::optional<Difference> difference = first_difference(frame_of(expected), frame_of(actual));
    if (const std::optional<NpcId> npc = blamed_npc(*difference)) {
      difference->label = expected.details(*npc).value_or(NpcDetails{}).name;
    }
    return difference;
  }
  if (checks_inside && expected.checksum() != actual.checksum()) {
    return hash_difference("checksum", actual.tick(), expected.checksum(), actual.checksum());
  }
  return std::nullopt;
}

}  // namespace

std::vector<Variation> standard_variations() {
  const Executor backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    while (count > 0) {
      job(--count);
    }
  };
  const auto restore = [](World& world) { world = World::load(world.save()); };
  const auto roll_back = [](World& world) {
    const World copy = world;
    world.step();
    world = copy;
  };
  std::vector<Variation> variations{
      {.name = "jobs in reverse order and diagnostics on",
       .options = {.executor = backwards, .time_phases = true, .report_avoided = true}},
      {.name = "cold caches", .at_samples = &World::drop_caches},
      {.name = "save and load", .at_samples = restore},
      {.name = "a rollback to a copy", .at_samples = roll_back}};
  const std::vector<std::string> targets = vector_targets();
  for (const std::string& target : std::span(targets).subspan(1)) {
    variations.push_back({.name = "vector target " + target, .options = {.vector_target = target}});
  }
  return variations;
}

std::optional<Deviation> find_deviation(const Scenario& scenario, std::span<const Variation> variations) {
  constexpr Tick kSamples = 32;
  constexpr Tick kOpeningTicks = 3;  // Where searches are most likely to be queued.
  Playback reference(scenario);
  std::vector<Playback> others;
  for (const Variation& variation : variations) {
    others.emplace_back(scenario).world().configure(variation.options);
  }
  const Tick sample_every = odd_stride(scenario.ticks, kSamples);
  const Tick checksum_every = checksum_stride(reference.world(), scenario.ticks);
  for (Tick tick = 0;; ++tick) {
    const bool is_last = tick == scenario.ticks;
    const bool checks_inside = tick % checksum_every == 0 || is_last;
    for (std::size_t i = 0; i < others.size(); ++i) {
      World& world = others[i].world();
      if (const std::optional<Difference> difference =
              compare_worlds(reference.world(), checks_inside, world)) {
        return Deviation{.variation = variations[i].name, .difference = *difference};
      }
      if (variations[i].at_samples && (tick % sample_every == 0 || tick < kOpeningTicks)) {
        variations[i].at_samples(world);
        world.configure(variations[i].options);
      }
    }
    if (is_last) {
      return std::nullopt;
    }
    reference.step();
    std::ranges::for_each(others, &Playback::step);
  }
}

}  // namespace navsim
