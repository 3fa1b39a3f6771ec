#include "math/row_edits.hpp"

#include <map>
#include <random>
#include <string>

#include <gtest/gtest.h>

namespace navsim {
namespace {

/// Counts how often it is moved.
struct Cargo {
  static inline std::int64_t moves = 0;
  std::string text;

  Cargo() = default;
  Cargo(Cargo&& other) noexcept { *this = std::move(other); }
  Cargo& operator=(Cargo&& other) noexcept {
    ++moves;
    text = std::move(other.text);
    return *this;
  }
};

struct Fleet {
  std::vector<int> id;
  std::vector<Cargo> cargo;
  RowEdits<int> edits;

  void add(int number, std::string text) {
    append_rows(*this, 1);
    id.back() = number;
    cargo.back().text = std::move(text);
    edits.note_appended(id, static_cast<Row>(id.size() - 1));
  }

  static void fields(auto& self, auto& visit) {
    visit(self.id, observable("id"));
    visit(self.cargo, inner("cargo"));
  }
};

TEST(RowEdits, AgreeWithAMapBeforeAndAfterEachCommit) {
  std::mt19937 random(1);
  Fleet fleet;
  std::map<int, std::string> model;
  for (int round = 0; round < 2000; ++round) {
    for (auto left = random() % (round % 2 == 0 ? 4 : 60); left > 0; --left) {
      const int number = static_cast<int>(random() % 24);
      if (model.erase(number) > 0) {
        fleet.edits.remove(fleet.id, fleet.edits.find(fleet.id, number).value());
      } else {
        fleet.add(number, model[number] = std::to_string(random()));
      }
      const int first = static_cast<int>(random() % 24);
      const int last = first + static_cast<int>(random() % 4);
      const auto lowest = model.lower_bound(first);
      const std::optional<Row> row = fleet.edits.find(fleet.id, first, last);
      ASSERT_EQ(row ? fleet.cargo[*row].text : "",
                lowest != model.end() && lowest->first <= last ? lowest->second : "");
    }
    fleet.edits.commit(fleet.id, fleet);
    ASSERT_TRUE(std::ranges::equal(fleet.id, model, {}, {}, [](const auto& entry) { return entry.first; }));
    ASSERT_TRUE(std::ranges::equal(fleet.cargo, model, {}, &Cargo::text,
                                   [](const auto& entry) { return entry.second; }));
  }
}

TEST(RowEdits, MoveEachRowAFewTimesHoweverManyComeAndGo) {
  constexpr int kCount = 5000;
  Fleet fleet;
  for (int i = 0; i < 2 * kCount; ++i) {
    fleet.add(kCount + i, "");
  }
  Cargo::moves = 0;
  for (int i = 0; i < kCount; ++i) {
    fleet.add(kCount - 1 - i, "");
    fleet.edits.remove(fleet.id, fleet.edits.find(fleet.id, kCount + 2 * i).value());
  }
  fleet.edits.commit(fleet.id, fleet);
  EXPECT_EQ(fleet.id.size(), 2 * kCount);
  EXPECT_LT(Cargo::moves, 10 * kCount);
}

}  // namespace
}  // namespace navsim
