// Holds a run to its scenario's expectations, tick by tick, in constant memory.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <navsim/replay.hpp>

#include "formats/symbol_table.hpp"
#include "formats/writer.hpp"
#include "replay/event_index.hpp"
#include "replay/meter.hpp"

namespace navsim {

/// What a run has shown of one expectation so far.
struct Tally {
  std::string expectation{};
  std::int64_t count = 0;  ///< Matching events, or states that were looked at.
  std::optional<Tick> failed_at{};
  std::string detail{};        ///< Why it failed; until then, the nearest miss.
  bool came_untimely = false;  ///< The nearest miss is the right event outside its window.
  bool missed_ticks = false;   ///< It was added after a snapshot, and depends on ticks before that.
  std::optional<NpcId> npc{};  ///< The agent that `detail` is about.
  std::optional<BugId> bug{};

  static void fields(auto& self, auto& visit) {
    visit(self.expectation, Field("expectation"));
    visit(self.count, Field("count"));
    visit(self.failed_at, Field("failed_at"));
    visit(self.detail, Field("detail"));
    visit(self.came_untimely, Field("came_untimely"));
    visit(self.missed_ticks, Field("missed_ticks"));
    visit(self.npc, Field("npc"));
    visit(self.bug, Field("bug"));
  }
};

/// In the details of an event that came too often, and of a metric that is too high.
inline constexpr std::string_view kOneTooMany = "came one too many: ";
inline constexpr std::string_view kAboveMax = ", which is above `max`";

class Judge {
 public:
  explicit Judge(const Scenario& scenario);

  /// Call it once in every tick, from tick 0.
  void observe(const World& world);
  [[nodiscard]] std::vector<ExpectationResult> results(const World& world, const Meter& meter) const;

  [[nodiscard]] const std::vector<Tally>& tallies() const { return tallies_; }
  /// Takes over what an earlier run saw up to and in the world's tick.
  void resume(const std::vector<Tally>& earlier, const World& world);

 private:
  struct EventWatch {
    std::size_t index;
    const EventExpectation* expected;
    std::vector<IdSet> npcs;  ///< For each match.
  };
  /// The expectations of one kind of event.
  struct EventWatches {
    std::vector<EventWatch> all;
    EventIndex index;  ///< Of places in `all`.
    /// The places of those that may have no nearest miss to report yet, and so must see events that do not
    /// match.
    std::vector<std::size_t> unexplained;
    bool reads_fields = false;
  };
  /// An event that one NPC or squad must bring about.
  struct Awaited {
    std::size_t index;
    std::int64_t min;
  };
  struct StateWatch {
    std::size_t index;
    const StateExpectation* expected;
    IdSet everyone;
    IdSet named;  ///< Those who must be there; a tag's members may come and go.
  };
  struct MetricWatch {
    std::size_t index;
    const MetricExpectation* expected;
  };

  void watch(std::size_t index, const EventExpectation& expected, const SymbolTable& symbols);
  void watch(std::size_t index, const StateExpectation& expected, const SymbolTable& symbols);
  void watch(std::size_t index, const MetricExpectation& expected, const SymbolTable& symbols);
  void look_for_misses();
  [[nodiscard]] bool is_open(const Awaited& awaited) const;
  void note_last_heard(const Event& event, Tick tick);
  void see(const Event& event, Tick tick);
  void see(const EventWatch& watched, const Event& event, const std::vector<FieldJson>& fields, Tick tick);
  static void look(const StateWatch& watched, const World& world, Tally& tally);
  [[nodiscard]] ExpectationResult result_of(const EventWatch& watched, const World& world) const;
  [[nodiscard]] ExpectationResult result_of(const StateWatch& watched, const World& world) const;
  /// `metrics` is empty while they cannot decide it.
  [[nodiscard]] ExpectationResult result_of(const MetricWatch& watched, const World& world,
                                            const std::optional<Metrics>& metrics) const;

  Tick last_tick_;
  std::vector<Tally> tallies_;
  std::array<EventWatches, std::variant_size_v<Event>> events_;
  std::vector<Awaited> awaited_;  ///< Those at the back are dropped once they are settled.
  SpanIndex awaited_by_npc_;      ///< Of places in `awaited_`.
  std::multimap<Tick, StateWatch> timed_;
  std::vector<StateWatch> always_;
  std::vector<StateWatch> at_end_;
  std::vector<MetricWatch> metrics_;
};

}  // namespace navsim
