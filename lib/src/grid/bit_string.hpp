// A long array of bits that can be read 64 at a time, starting at any bit.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <navsim/types.hpp>

#include "math/assert.hpp"

namespace navsim {

class BitString {
 public:
  BitString() = default;
  /// All bits start clear. There are spare words at the end, so that window() may start at any bit.
  explicit BitString(std::int32_t size) : words_(word_of(size) + 2) {}

  [[nodiscard]] bool test(std::int32_t bit) const {
    NAVSIM_ASSERT(word_of(bit) < words_.size());
    return ((words_[word_of(bit)] >> place_of(bit)) & 1U) != 0;
  }
  void set(std::int32_t bit, bool value = true) {
    const std::uint64_t mask = std::uint64_t{1} << place_of(bit);
    std::uint64_t& bits = words_[word_of(bit)];
    bits = value ? bits | mask : bits & ~mask;
  }

  /// The 64 bits from `first` on. Bit `first` is the lowest bit of the result.
  [[nodiscard]] std::uint64_t window(std::int32_t first) const {
    const std::size_t at = word_of(first);
    NAVSIM_ASSERT(at + 1 < words_.size());
    return words_[at] >> place_of(first) | words_[at + 1] << 1U << (63 - place_of(first));
  }
  /// The stored word that holds a bit.
  [[nodiscard]] std::uint64_t& word(std::int32_t bit) { return words_[word_of(bit)]; }
  [[nodiscard]] std::uint64_t word(std::int32_t bit) const { return words_[word_of(bit)]; }

  /// The first bit at or after `bit` that has this value. There must be one.
  [[nodiscard]] std::int32_t next(std::int32_t bit, bool value) const {
    const std::uint64_t flip = value ? 0 : ~std::uint64_t{0};
    std::uint64_t bits = (word(bit) ^ flip) >> place_of(bit);
    while (bits == 0) {
      bit = (bit | 63) + 1;
      bits = word(bit) ^ flip;
    }
    return bit + std::countr_zero(bits);
  }

  [[nodiscard]] static unsigned place_of(std::int32_t bit) { return static_cast<unsigned>(bit) % 64; }

  /// Whether it was made for this many bits, which one from a snapshot has yet to prove.
  [[nodiscard]] bool has_size(std::int32_t size) const { return words_.size() == word_of(size) + 2; }

  static void fields(auto& self, auto& visit) { visit(self.words_, Field("words")); }
  friend bool operator==(const BitString&, const BitString&) = default;

 private:
  [[nodiscard]] static std::size_t word_of(std::int32_t bit) { return static_cast<unsigned>(bit) / 64; }

  std::vector<std::uint64_t> words_;
};

/// Calls `visit` with the index of each set bit, lowest first.
void for_each_bit(std::uint64_t bits, const auto& visit) {
  for (; bits != 0; bits &= bits - 1) {
    visit(std::countr_zero(bits));
  }
}

}  // namespace navsim
