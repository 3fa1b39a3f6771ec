// Decodes the numbers of a layer's tiles. These throw InputError at `at` unless there are exactly `count`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/levels/element.hpp"
#include "formats/levels/level.hpp"

namespace navsim::levels {

void check_tile_count(Element at, std::size_t found, std::size_t count);
[[nodiscard]] std::vector<std::uint32_t> decode_csv(Element at, std::string_view text, std::size_t count);
/// `compression` is `zlib`, `gzip`, `zstd` or empty. No more is ever inflated than `count` tiles take.
[[nodiscard]] std::vector<std::uint32_t> decode_base64(Element at, std::string_view text,
                                                       std::string_view compression, std::size_t count);

/// Turns a file's numbers for tiles into those of a Chunk, and fills the layer's palette as it goes.
class PaletteIndex {
 public:
  using Describe = std::function<SharedTraits(std::uint32_t number)>;

  PaletteIndex(Layer& layer, Describe describe) : layer_(&layer), describe_(std::move(describe)) {}

  /// 0 stays 0.
  std::uint32_t operator()(std::uint32_t number);

 private:
  Layer* layer_;
  Describe describe_;
  std::unordered_map<std::uint32_t, std::uint32_t> known_;
};

}  // namespace navsim::levels
