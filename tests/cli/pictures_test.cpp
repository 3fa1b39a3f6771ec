// `render`, `path --out`, and what `view` refuses. The pages themselves are tested in tests/viewer.
#include <memory>

#include <stb_image.h>

#include <navsim_toolkit/viewer.hpp>

#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::uint32_t kFloorColour = 0xfdfdfc;
constexpr std::uint32_t kWallColour = 0x465064;
constexpr std::uint32_t kNpcColour = 0x0072b2;

/// With `--scale 40`, 16 cells across and the margins.
class Pictures : public Program {
 protected:
  Pictures() {
    folder.write("lane.yaml", R"(
ticks: 200
grid:
  rows: ["................", ".......#........", "................", "................"]
npcs:
  - {id: 1, name: "<b>\"a\" & \x01\uFFFF", at: [1, 3], order: {do: go_to, to: [9, 3]}}
commands:
  - {tick: 190, do: teleport, npc: 1, to: [15, 3]}
)");
  }

  void render(const std::string& arguments) {
    output_of("navsim render " + arguments + " --scale 40 --out out.png");
    load();
  }
  void load() {
    int height = 0;
    pixels_.reset(stbi_load((folder / "out.png").c_str(), &width_, &height, nullptr, 3));
    ASSERT_TRUE(pixels_);
  }
  [[nodiscard]] std::uint32_t colour_at(double x, double y, double scale = 40) const {
    const stbi_uc* const pixel = pixels_.get() + 3 * (static_cast<int>(58 + (y + 0.5) * scale) * width_ +
                                                      static_cast<int>(24 + (x + 0.5) * scale));
    return pixel[0] << 16U | pixel[1] << 8U | pixel[2];
  }

 private:
  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
  int width_ = 0;
};

TEST_F(Pictures, ShowWallsAndNpcsWhereTheyAre) {
  render("lane.yaml --tick 1");
  EXPECT_EQ(colour_at(7, 1), kWallColour);
  EXPECT_EQ(colour_at(8, 1), kFloorColour);
  EXPECT_EQ(colour_at(0.75, 3), kNpcColour);
  EXPECT_NE(colour_at(5, 3), kFloorColour) << "its path";
  render("lane.yaml --theme dark");
  EXPECT_EQ(colour_at(0.75, 3), colour_at(8, 1));
  EXPECT_NE(colour_at(8, 1), kFloorColour);
}

TEST_F(Pictures, OfATraceAreThoseOfItsScenario) {
  output_of(R"(navsim run lane.yaml --trace lane.navtrace
    for view in '--tick 60' --trails --heat; do
      navsim render lane.yaml $view --out a.png && navsim render lane.navtrace $view --out b.png && cmp a.png b.png || exit
    done)");
}

TEST_F(Pictures, HaveTrailsOverTheRangeAndNotAcrossATeleport) {
  render("lane.yaml --trails --from 1s");
  EXPECT_EQ(colour_at(2, 3), kFloorColour);
  EXPECT_NE(colour_at(7, 3), kFloorColour);
  EXPECT_EQ(colour_at(12, 3), kFloorColour);
}

TEST_F(Pictures, ShowWaterLinksAndFliersAndNoTrailAcrossAJump) {
  folder.write("moat.yaml", R"(
ticks: 200
grid: {rows: ["....~~~.........", "....~~~.........", "....~~~.........", "....~~~........."], legend: {"~": {speed_factor: 0}}}
roles: {bat: {flies: true, radius: 0.3}}
links: [{id: "<a>", from: [2, 0], to: [9, 0], one_way: true}]
npcs:
  - {id: 1, at: [0, 0], order: {do: go_to, to: [11, 0]}}
  - {id: 2, at: [14, 2], role: bat, facing: 0}
  - {id: 3, at: [14, 2], radius: 1, facing: 0, order: {do: hold}}
commands:
  - {tick: 190, do: set_link, link: "<a>", open: false}
  - {tick: 195, do: remove_link, link: "<a>"}
)");
  constexpr std::uint32_t kLinkColour = 0xb5588d;
  render("moat.yaml --tick 180");
  EXPECT_EQ(colour_at(5, 2), 0xa3cbec);
  EXPECT_EQ(colour_at(2, 0), kLinkColour) << "the arrow at the entrance";
  EXPECT_EQ(colour_at(9, 0), kFloorColour) << "the far end has none";
  EXPECT_NE(colour_at(8, 0), kFloorColour) << "the line";
  EXPECT_NE(colour_at(13.83, 2.38), kNpcColour) << "a wing, over the larger NPC";
  EXPECT_EQ(colour_at(13.5, 2), kNpcColour);
  render("moat.yaml --tick 190");
  EXPECT_NE(colour_at(2, 0), kLinkColour);
  render("moat.yaml --trails");
  EXPECT_EQ(colour_at(8, 0), kFloorColour);
  EXPECT_NE(colour_at(10, 0), kFloorColour);
  output_of("navsim run moat.yaml --trace moat.navtrace && navsim render moat.navtrace --tick 180 --out a.svg");
  for (const char* name : {">water<", ">open link<", ">flier<", ">holding<"}) {
    EXPECT_THAT(folder.read("a.svg"), HasSubstr(name));
  }
  EXPECT_THAT(output_of("navsim run moat.yaml --watch"), HasSubstr("O. ~~~~~~. . .o"));
}

TEST_F(Pictures, AreHottestWhereAgentsAreHeldUp) {
  folder.write("mud.yaml", R"(
ticks: 8s
grid: {rows: [".....~.........."], legend: {"~": {speed_factor: 0.1}}}
npcs: [{id: 1, at: [0, 0], order: {do: go_to, to: [9, 0]}}, {id: 2, at: [14, 0]}]
)");
  render("mud.yaml --heat");
  EXPECT_EQ(colour_at(5, 0), 0x2f1050);
  EXPECT_NE(colour_at(2, 0), colour_at(5, 0));
  EXPECT_NE(colour_at(2, 0), kFloorColour);
  EXPECT_EQ(colour_at(14, 0), kFloorColour) << "standing idle is no congestion";
  EXPECT_EQ(
      output_of(
          "navsim render lane.yaml --heat --out a.svg >/dev/null; grep -c '>[0-9.]*\\( s\\)*</text>' a.svg"),
      "8\n")
      << "a figure for each colour";
}

TEST_F(Pictures, ShowAPath) {
  output_of("navsim path lane.yaml --from 1,0 --to 12,0 --out out.png");
  load();
  EXPECT_EQ(colour_at(6, 0, 56), kNpcColour);
  EXPECT_EQ(colour_at(14, 0, 56), kFloorColour);
}

TEST_F(Pictures, KeepNamesAsTextInSvg) {
  const std::string texts = output_of(R"(navsim render lane.yaml --out out.SVG >/dev/null &&
    /usr/bin/python3 -c 'import xml.etree.ElementTree as E; print(ascii([*E.parse("out.SVG").getroot().itertext()]))')");
  EXPECT_THAT(texts, HasSubstr(R"('<b>"a" &  \ufffd')"));
}

TEST_F(Pictures, AreRefusedWithTheCauseAndWriteNothing) {
  output_of("navsim run lane.yaml --trace lane.navtrace --out log && head -c 99 lane.navtrace >cut.navtrace");
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"view absent.yaml", "absent.yaml: cannot read it"},
           {"view cut.navtrace", "cut.navtrace"},
           {"view lane.yaml --against cut.navtrace", "cut.navtrace"},
           {"view lane.yaml --out lane.yaml", "ends in .html"},
           {"view lane.yaml --from 300 --ticks 200", "no later than"},
           {"view lane.navtrace --seed 2", "need a scenario"},
           {"render cut.navtrace", "cut.navtrace"},
           {"render lane.navtrace --tick 201", "from 0 to 200"},
           {"render lane.yaml --out a.jpg", ".png or .svg"},
           {"render lane.yaml --from 5", "--trails or --heat"},
           {"render lane.yaml --area 0,0,16,3", "within 0,0,15,3,0"},
           {"render lane.yaml --scale 512", "the limit is 8192"}}) {
    EXPECT_THAT(refusal_of("navsim " + arguments), HasSubstr(cause));
  }
  EXPECT_THAT(output_of("ls"), Not(HasSubstr("navsim-out")));
}

TEST_F(Pictures, AComparisonOfRunsAtTwoTickRatesSaysSo) {
  output_of(
      "(cat lane.yaml; echo 'tick_rate: 30') > slow.yaml && navsim run slow.yaml --trace slow.navtrace && "
      "navsim run lane.yaml --trace lane.navtrace");
  for (const std::string command : {"view lane.yaml --against slow.yaml", "diff lane.navtrace slow.navtrace"}) {
    EXPECT_THAT(output_of("navsim " + command + " 2>&1 | cat"), HasSubstr("60 and 30 ticks a second"));
  }
}

TEST_F(Pictures, AnOverlayPlaysEachScenarioOnce) {
  toolkit::ReplaySource ours(folder / "lane.yaml");
  toolkit::ReplaySource theirs(folder / "lane.yaml");
  theirs.scenario()->commands.clear();
  int ticks_played = 0;
  for (toolkit::ReplaySource* const source : {&ours, &theirs}) {
    source->on_progress([&](Tick /*tick*/, Tick /*last*/) { ++ticks_played; });
  }
  const toolkit::ReplayRequest request{.range = ours.ticks(), .against = &theirs, .compares = true};
  EXPECT_EQ(write_replay_page(folder / "a.html", ours, request).comparison.value().first.tick, 190);
  EXPECT_EQ(ticks_played, 2 * 201);

  // A second pass, such as a thinned page needs, comes from the recordings.
  ours.scenario()->commands.clear();
  EXPECT_EQ(write_replay_page(folder / "b.html", ours, request).comparison.value().first.tick, 190);
}

}  // namespace
}  // namespace navsim::test
