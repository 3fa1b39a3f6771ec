#include "world/hash.hpp"

// Compiled in, so that a game has no library to ship for it.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace navsim {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace navsim
