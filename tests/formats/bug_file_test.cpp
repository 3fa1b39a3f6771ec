#include <gmock/gmock.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {
namespace {

constexpr const char* kBugList =
    "version 1\r\n0\tm.map\t4\t2\t0\t0\t3\t1\t3.4\r\n\r\n0\tm.map\t4\t2\t3\t0\t0\t1\t3.4\r\n";

Scenario with_bug_list(const Folder& folder, const std::string& keys, const std::string& list = kBugList) {
  folder.write("bugs.scen", list);
  folder.write("scene.yaml", "ticks: 9\ngrid: {rows: ['....', '.#..']}\nbugs: {file: bugs.scen" + keys + "}\n");
  return load_scenario(folder / "scene.yaml");
}

TEST(BugFile, EachLineIsABugWithAGoal) {
  const Folder folder;
  const std::vector<BugState> bugs = make_world(with_bug_list(folder, ", id: 7, colour: red")).bugs();
  ASSERT_EQ(bugs.size(), 2U);
  EXPECT_EQ(bugs[1].id, BugId{8});
  EXPECT_EQ(bugs[1].cell, (Cell{3, 0}));
  EXPECT_EQ(bugs[1].goal, (Cell{0, 1}));
  EXPECT_EQ(bugs[1].colour, 0xff0000U);
  EXPECT_EQ(with_bug_list(folder, ", count: 1").setup.bugs.size(), 1U);
}

TEST(BugFile, AListThatDoesNotFitIsRefusedByName) {
  const auto refusal = [](const std::string& keys, const std::string& list) {
    const Folder folder;
    return message_of<InputError>([&] { return make_world(with_bug_list(folder, keys, list)); });
  };
  EXPECT_THAT(refusal(", count: 3", kBugList), testing::HasSubstr("the file lists only 2 bugs"));
  EXPECT_THAT(refusal("", replaced(kBugList, "0\t1\t3.4", "1\t1\t3.4")),
              testing::HasSubstr("bug 2 of the list has [1, 1]"));
  EXPECT_THAT(
      refusal("", replaced(kBugList, "0\t1\t3.4", "3\t1\t3.4")),
      testing::AllOf(testing::HasSubstr("scene.yaml:3:"), testing::HasSubstr("already the `goal` of bug 1")));
}

}  // namespace
}  // namespace navsim::test
