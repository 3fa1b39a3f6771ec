// The entry points for libFuzzer.
// NAVSIM_FUZZ_READER names the reader, and NAVSIM_FUZZ_CORPUS gets its samples.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>

#include <navsim/replay.hpp>

#include "fuzz/readers.hpp"

namespace {

const navsim::test::FuzzedReader& chosen_reader() {
  static const auto readers = navsim::test::fuzzed_readers();
  static const char* const name = std::getenv("NAVSIM_FUZZ_READER");
  const auto found = std::ranges::find(readers, name == nullptr ? "" : name, &navsim::test::FuzzedReader::name);
  return found != readers.end() ? *found : throw navsim::InputError("NAVSIM_FUZZ_READER names no reader");
}

/// Mutates a whole number, word or line, because most mutations of single bytes only cause a syntax error.
void change_meaning(std::string& text, std::minstd_rand& random) {
  constexpr std::array kNumbers{"0",   "1", "2",    "3",     "7",          "-1",  "0.05",
                                "0.5", "8", "1000", "32767", "2147483647", "1e12"};
  const std::size_t kind = random() % 4;
  const auto belongs = [&](char c) {
    const bool is_numeric = (c >= '0' && c <= '9') || c == '.';
    return kind == 3 ? c != '\n'
                     : (kind < 2 && is_numeric) || (kind == 2 && ((c >= 'a' && c <= 'z') || c == '_'));
  };
  const auto any_token = [&] {
    const auto inside =
        std::find_if(text.begin() + static_cast<std::ptrdiff_t>(random() % text.size()), text.end(), belongs);
    return std::pair{std::find_if_not(std::reverse_iterator(inside), text.rend(), belongs).base(),
                     std::find_if_not(inside, text.end(), belongs)};
  };
  const auto [from, to] = any_token();
  const std::string fresh = kind < 2 ? kNumbers.at(random() % kNumbers.size()) : std::string(from, to);
  const auto [begin, end] = any_token();
  text.replace(begin, end, fresh);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  const bool is_text =
      std::ranges::count(navsim::spellings("scenario", "tiled", "ldtk"), chosen_reader().name) != 0;
  if (!is_text || size == 0 || random() % 4 == 0) {
    return LLVMFuzzerMutate(data, size, most);
  }
  std::string text(data, data + size);
  change_meaning(text, random);
  return std::copy_n(text.begin(), std::min(text.size(), most), data) - data;
}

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
