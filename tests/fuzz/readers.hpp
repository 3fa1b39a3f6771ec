// The fuzz targets: one for each kind of file that navsim reads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace navsim::test {

/// An input carries no checksum: `feed` adds the right one, so that mutations get past that check.
struct FuzzedReader {
  std::string_view name;
  /// Returns true if the input was accepted, and false if it was refused with a proper error. Any other failure
  /// throws or crashes.
  bool (*feed)(const std::string& input);
  std::vector<std::string> (*samples)();
};

[[nodiscard]] std::vector<FuzzedReader> fuzzed_readers();

}  // namespace navsim::test
