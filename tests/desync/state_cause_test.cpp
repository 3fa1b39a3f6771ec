// Plants a difference in each field of the state, as the walk finds them.
#include <regex>
#include <set>

#include <gtest/gtest.h>

#include "replay/tree_difference.hpp"
#include "world/snapshot.hpp"

namespace navsim::test {
namespace {

/// Fills a state so that it has every field: each list gets one item, and each optional a value. Every place
/// where it could have chosen otherwise is a site, and at one of them it does.
class Planter : public FieldWalk<Planter> {
 public:
  struct Site {
    std::string path;
    std::string choice;  ///< What is chosen there, and inside which alternatives.
  };
  std::vector<Site> sites;
  std::size_t most_alternatives = 1;

  /// Each variant gets alternative number `round`, counted round and round.
  Planter(std::size_t round, std::size_t planted) : round_(round), planted_(planted) {}

  std::vector<std::byte> snapshot() {
    SavedWorld saved;
    (*this)(saved.map, Field("map"));
    (*this)(saved.rules, Field("setting"));
    (*this)(saved.doors, Field("door"));
    (*this)(saved.state, Field("world"));
    return write_snapshot(saved.map, saved.rules, saved.doors, saved.state);
  }

  void operator()(auto& value, const Field& field) {
    const Site outer = here_;
    const bool was_in_table = is_in_table_;
    here_.path += (here_.path.empty() ? "" : ".") + std::string(field.name);
    is_column_ = std::exchange(is_in_table_, false);
    walk(value, field);
    here_ = outer;
    is_in_table_ = was_in_table;
  }

 private:
  friend FieldWalk<Planter>;
  static constexpr bool kReads = true;

  bool plants(const std::string& what) {
    sites.push_back({here_.path, here_.choice + what});
    return sites.size() - 1 == planted_;
  }

  template <Number T>
  void leaf(T& value, const Field& /*field*/) {
    value = static_cast<T>(plants("value") ? 0 : 1);
  }
  void leaf(std::string& value, const Field& /*field*/) { value = plants("text") ? "b" : "a"; }
  void leaf(Duration& value, const Field& /*field*/) { value = {plants("count") ? 2 : 1, plants("clock")}; }
  template <Place T>
  void leaf(T& value, const Field& /*field*/) {
    std::array<std::int32_t, sizeof(T) / sizeof(std::int32_t)> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts.at(i) = plants("part " + std::to_string(i)) ? 2 : 1;
    }
    value = std::bit_cast<T>(parts);
  }
  template <class T, std::size_t Size>
  void leaf(std::array<T, Size>& items, const Field& field) {
    std::ranges::for_each(items, [&](T& item) { walk(item, field); });
  }
  template <class T>
  void members(T& value) {
    is_in_table_ = std::is_same_v<T, Npcs> || std::is_same_v<T, Bugs> || std::is_same_v<T, BugPlans>;
    T::fields(value, *this);
  }
  bool presence(bool /*has_value*/, const Field& /*field*/) { return !plants("presence"); }
  std::size_t alternative(std::size_t /*index*/, std::size_t count) {
    most_alternatives = std::max(most_alternatives, count);
    here_.choice += std::to_string(round_ % count) + ' ';
    return (round_ + (plants("alternative") ? 1 : 0)) % count;
  }
  /// A column's length is not its own to choose.
  std::size_t length(std::size_t /*size*/) {
    return !std::exchange(is_column_, false) && plants("length") ? 0 : 1;
  }

  std::size_t round_;
  std::size_t planted_;
  Site here_;
  bool is_in_table_ = false;
  bool is_column_ = false;
};

/// A site's path, as "part.field" of a cause without its list indices.
std::string reported_as(const std::string& path) {
  static const std::vector<std::pair<std::regex, std::string>> rules{
      {std::regex("^world.npcs"), "npc"},
      {std::regex("^world.swarm.(bugs|plans)"), "bug"},
      {std::regex("^world.links"), "link"},
      {std::regex("^(npc|bug|door|link)(.id)?$"), "$1.present"},
      {std::regex("^map.cells$"), "cell.cell"}};
  std::string reported = path;
  for (const auto& [pattern, replacement] : rules) {
    reported = std::regex_replace(reported, pattern, replacement);
  }
  return reported;
}

TEST(StateCause, NamesADifferenceInEachFieldOfTheState) {
  const std::regex decoration(R"(\[\w+\]|\.(do|alternative)$)");
  std::set<std::string> tried;
  for (std::size_t round = 0, rounds = 1; round < rounds; ++round) {
    Planter plain(round, SIZE_MAX);
    const std::vector<std::byte> expected = plain.snapshot();
    rounds = plain.most_alternatives;
    EXPECT_FALSE(state_cause(7, expected, expected));
    for (std::size_t index = 0; index < plain.sites.size(); ++index) {
      const auto& [path, choice] = plain.sites[index];
      if (!tried.insert(std::string(path).append(" ").append(choice)).second) {
        continue;
      }
      SCOPED_TRACE(testing::Message() << path << ' ' << choice);
      const std::optional<Cause> cause = state_cause(7, expected, Planter(round, index).snapshot());
      ASSERT_TRUE(cause);
      const Difference& found = cause->difference;
      EXPECT_EQ(found.part + '.' + std::regex_replace(found.field, decoration, ""), reported_as(path));
      EXPECT_NE(found.expected, found.actual);
      EXPECT_TRUE(cause->is_certain || found.field == "present" || found.field == "digest");
      if ((found.part == "npc" || found.part == "bug") && found.field != "present") {
        EXPECT_EQ(found.id, "1");
      }
    }
  }
  // The walk got into structs behind pointers, into lists in lists, and into each kind of order.
  for (const char* const site :
       {"world.npcs.identity.speed value", "world.npcs.order.layers.task.until value",
        "world.order.records.record.order.pause 4 count", "world.swarm.plans.moves value"}) {
    EXPECT_TRUE(tried.contains(site)) << site;
  }
  RecordProperty("sites", std::to_string(tried.size()));
}

}  // namespace
}  // namespace navsim::test
