// libFuzzer's way in. NAVSIM_FUZZ_READER names the reader, and NAVSIM_FUZZ_CORPUS gets its samples.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <navsim/replay.hpp>

#include "fuzz/readers.hpp"

namespace {

const navsim::test::FuzzedReader& chosen_reader() {
  static const auto readers = navsim::test::fuzzed_readers();
  static const char* const name = std::getenv("NAVSIM_FUZZ_READER");
  const auto found = std::ranges::find(readers, name == nullptr ? "" : name, &navsim::test::FuzzedReader::name);
  return found != readers.end() ? *found : throw navsim::InputError("NAVSIM_FUZZ_READER names no reader");
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const char* const corpus = std::getenv("NAVSIM_FUZZ_CORPUS")) {
    int count = 0;
    for (const std::string& sample : chosen_reader().samples()) {
      navsim::write_file(std::filesystem::path(corpus) / ("sample-" + std::to_string(++count)), sample);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_reader().feed({data, data + size});
  return 0;
}
