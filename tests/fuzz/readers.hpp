// The fuzz targets: one for each kind of file that navsim reads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace navsim::test {

/// An input carries no checksum: `feed` adds the right one, so that mutations get past that check.
struct FuzzedReader {
  std::string_view name;
  /// Whether the input was accepted. Any failure but a clear refusal is an exception or a crash.
  bool (*feed)(const std::string& input);
  std::vector<std::string> (*samples)();
};

[[nodiscard]] std::vector<FuzzedReader> fuzzed_readers();

}  // namespace navsim::test
