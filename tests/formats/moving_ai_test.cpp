#include <gmock/gmock.h>

#include <navsim/scenario.hpp>

#include "support/folder.hpp"

namespace navsim::test {
namespace {

constexpr const char* kMap = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
constexpr const char* kList = "version 1\n0\tmaps/a b.map\t4\t2\t0\t0\t2\t0\t2.00\n";

TEST(MovingAi, AMapReadsTheSameHoweverItWasSaved) {
  for (const std::string& text :
       {std::string(kMap), replaced(kMap, "\n", "\r\n"), replaced(kMap, "\n", "\r"),
        replaced(kMap, "\n", " \n\n"), "\uFEFF" + std::string(kMap), utf16(replaced(kMap, "\n", "\r\n"), false),
        utf16(kMap, true), replaced(kMap, "height 2\nwidth 4", "WIDTH\t4\nHeight 02")}) {
    const Map map = parse_map(text, "a.map");
    EXPECT_EQ(map.width, 4);
    EXPECT_EQ(map.cells, "...####.") << text;
  }
}

TEST(MovingAi, AMistakeInAMapIsNamedWithItsPlace) {
  const auto refusal = [](std::string_view old, std::string_view fresh) {
    return message_of<InputError>([&] { return parse_map(replaced(kMap, old, fresh), "a.map"); });
  };
  EXPECT_THAT(refusal("OTW.", "OT?."), testing::StartsWith("a.map:6:3: unknown map character `?`"));
  EXPECT_THAT(refusal("OTW.", "OTW"), testing::StartsWith("a.map:6:1: this row has 3 cells"));
  EXPECT_THAT(refusal("height 2", "height 3"), testing::HasSubstr("ends after 2 rows"));
  EXPECT_THAT(refusal("height 2", "height 1"), testing::HasSubstr("more rows"));
  EXPECT_THAT(refusal("width 4", "width 99999"), testing::StartsWith("a.map:3:7: the width must be"));
  EXPECT_THAT(refusal("map\n", ""), testing::HasSubstr("starts with the lines"));
}

TEST(MovingAi, QueriesMustFitTheirMap) {
  const Map map = parse_map(kMap, "a.map");
  EXPECT_EQ(parse_queries(replaced(replaced(kList, "\t", " "), "1\n", "1.0\r\n\r\n"), "a.scen", map).at(0).to,
            (Cell{2, 0}));
  EXPECT_EQ(parse_queries(utf16(kList, false), "a.scen", map).at(0).cost, 2);
  const auto refusal = [&](std::string_view old, std::string_view fresh) {
    return message_of<InputError>([&] { return parse_queries(replaced(kList, old, fresh), "a.scen", map); });
  };
  EXPECT_THAT(refusal("\t4\t", "\t5\t"), testing::HasSubstr("this one is 4 x 2"));
  EXPECT_THAT(refusal("0\t2\t0", "0\t4\t0"), testing::HasSubstr("x must be a whole number from 0 to 3"));
  EXPECT_THAT(refusal("2.00", "2,00"), testing::StartsWith("a.scen:2:28: the cost"));
}

TEST(MovingAi, ACostOfZeroBetweenTwoCellsMeansUnreachable) {
  const Path found{.status = PathStatus::kComplete, .cost = 2.004, .waypoints = {{0, 0}, {2, 0}}};
  const Path none{.status = PathStatus::kInvalid};
  EXPECT_TRUE((ListedQuery{.to = {2, 0}, .cost = 2}.agrees_with(found)));
  EXPECT_FALSE((ListedQuery{.to = {2, 0}, .cost = 2.01}.agrees_with(found)));
  EXPECT_FALSE((ListedQuery{.to = {2, 0}, .cost = 0}.agrees_with(found)));
  EXPECT_TRUE((ListedQuery{.to = {2, 0}, .cost = 0}.agrees_with(none)));
}

}  // namespace
}  // namespace navsim::test
