// XXH3, which gives the same value on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace navsim {

[[nodiscard]] std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace navsim
