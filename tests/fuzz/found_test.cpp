#include <algorithm>

#include <gtest/gtest.h>

#include "fuzz/readers.hpp"
#include "support/folder.hpp"

namespace navsim::test {
namespace {

TEST(Fuzzing, StartsFromInputsThatTheReadersAccept) {
  for (const FuzzedReader& reader : fuzzed_readers()) {
    for (const std::string& sample : reader.samples()) {
      EXPECT_TRUE(reader.feed(sample)) << reader.name;
    }
  }
}

/// A file in found/ is named `<reader>-<accepted or refused>-<what it shows>`.
TEST(Fuzzing, InputsThatOnceFailedStayFixed) {
  for (const auto& entry : std::filesystem::directory_iterator(NAVSIM_FUZZ_FINDS)) {
    const std::string name = entry.path().filename();
    const std::vector<FuzzedReader> readers = fuzzed_readers();
    const auto reader = std::ranges::find(readers, name.substr(0, name.find('-')), &FuzzedReader::name);
    ASSERT_NE(reader, readers.end()) << name;
    EXPECT_EQ(reader->feed(content_of(entry.path())), name.find("-accepted-") != std::string::npos) << name;
  }
}

}  // namespace
}  // namespace navsim::test
