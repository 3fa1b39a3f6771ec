#include "formats/levels/tile_data.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include <fmt/format.h>
#include <yaml-cpp/binary.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "formats/text.hpp"

namespace navsim::levels {
namespace {

using Bytes = std::vector<unsigned char>;
constexpr std::size_t kTileBytes = 4;

// The two below return how many bytes they wrote, which is all of `out` if there is more than fits. They return
// nothing if the data is damaged.

std::optional<std::size_t> inflate_zlib(Bytes& packed, Bytes& out) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) {
    throw std::bad_alloc();
  }
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
  inflateEnd(&stream);
  return is_whole || stream.avail_out == 0 ? std::optional(out.size() - stream.avail_out) : std::nullopt;
}

std::optional<std::size_t> inflate_zstd(const Bytes& packed, Bytes& out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
    return out.size();
  }
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}

Bytes from_base64(Element at, std::string_view text) {
  // yaml-cpp 0.7 reads outside its table for a byte that is not ASCII.
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
  Bytes bytes = is_ascii ? YAML::DecodeBase64(std::string(trim(text))) : Bytes();
  if (bytes.empty()) {
    at.fail("the layer's data is not base64");
  }
  return bytes;
}

}  // namespace

void check_tile_count(Element at, std::size_t found, std::size_t count) {
  if (found < count) {
    at.fail(fmt::format("the layer's data is cut short: it has {} tiles, and its size needs {}", found, count));
  }
  if (found > count) {
    at.fail(fmt::format("the layer's data has more than the {} tiles that its size needs", count));
  }
}

std::vector<std::uint32_t> decode_csv(Element at, std::string_view text, std::size_t count) {
  const auto is_separator = [](char c) { return c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
  std::vector<std::uint32_t> tiles;
  tiles.reserve(std::min(count, text.size()));
  const char* const end = std::to_address(text.end());
  const char* next = std::find_if_not(std::to_address(text.begin()), end, is_separator);
  while (next != end && tiles.size() <= count) {
    const char* const stop = std::find_if(next, end, is_separator);
    const std::from_chars_result read = std::from_chars(next, stop, tiles.emplace_back());
    if (read.ec != std::errc{} || read.ptr != stop) {
      at.fail(fmt::format("{} in the layer's data is not a tile's number", shown({next, stop})));
    }
    next = std::find_if_not(stop, end, is_separator);
  }
  check_tile_count(at, tiles.size(), count);
  return tiles;
}

std::vector<std::uint32_t> decode_base64(Element at, std::string_view text, std::string_view compression,
                                         std::size_t count) {
  Bytes bytes = from_base64(at, text);
  if (!compression.empty()) {
    if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
      at.fail(fmt::format("navsim cannot read the compression {}; use zlib, gzip or zstd", shown(compression)));
    }
    Bytes out(count * kTileBytes + 1);  // The spare byte shows that there is too much.
    const auto size = compression == "zstd" ? inflate_zstd(bytes, out) : inflate_zlib(bytes, out);
    if (!size) {
      at.fail(fmt::format("the layer's {} data is damaged or cut short", compression));
    }
    out.resize(*size);
    bytes = std::move(out);
  }
  check_tile_count(at, bytes.size() > count * kTileBytes ? count + 1 : bytes.size() / kTileBytes, count);
  std::vector<std::uint32_t> tiles(count);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    tiles[i / kTileBytes] |= std::uint32_t{bytes[i]} << (8 * (i % kTileBytes));
  }
  return tiles;
}

std::uint32_t PaletteIndex::operator()(std::uint32_t number) {
  if (number == 0) {
    return 0;
  }
  std::uint32_t& index = known_[number];
  if (index == 0) {
    layer_->palette.push_back(describe_(number));
    index = static_cast<std::uint32_t>(layer_->palette.size());
  }
  return index;
}

}  // namespace navsim::levels
