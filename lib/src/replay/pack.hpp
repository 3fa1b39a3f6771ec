// Anything with a field list, as compact portable bytes. Numbers are zigzag varints. A struct starts with
// its count of fields, so a file stays readable when a field is added at the end.
#pragma once

#include <bit>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <navsim/types.hpp>

#include "formats/kinds.hpp"
#include "world/field_walk.hpp"

namespace navsim {

/// Bytes that no navsim wrote. Whoever knows the file's name turns it into an InputError.
class Damaged : public std::exception {};

inline void require(bool is_sound) {
  if (!is_sound) {
    throw Damaged();
  }
}

/// What packing and unpacking have in common. Ids and cells are stored as differences from the last one, which
/// are small and repeat.
template <class Coder>
class Coding : public FieldWalk<Coder> {
 public:
  void operator()(auto& value) { this->walk(value, Field("")); }
  void all(auto&... values) { ((*this)(values), ...); }

 protected:
  template <class T, class Value = std::remove_const_t<T>>
    requires Number<Value> || Place<Value> || kIsArray<Value> || std::is_convertible_v<Value, std::string_view>
  void leaf(T& value, const Field& /*field*/) {
    auto& coder = static_cast<Coder&>(*this);
    if constexpr (IsId<Value>) {
      coder.step(value, last_.id);
    } else if constexpr (std::is_same_v<Value, Cell>) {
      coder.step(value.x, last_.x);
      coder.step(value.y, last_.y);
      coder.code(value.z);
    } else if constexpr (std::is_same_v<Value, Position>) {
      all(value.x, value.y, value.z);
    } else if constexpr (std::is_same_v<Value, Area>) {
      all(value.x0, value.y0, value.x1, value.y1, value.z);
    } else if constexpr (kIsArray<Value>) {
      std::apply([&](auto&... items) { all(items...); }, value);
    } else {
      coder.code(value);
    }
  }

  template <class T>
    requires std::is_same_v<std::remove_const_t<T>, Duration>
  void leaf(T& value, const Field& /*field*/) {
    all(value.count, value.by_clock);
  }

  void members(auto& value) {
    std::int32_t known = 0;
    for_fields(value, [&](auto& /*part*/, const Field& field) { known += field.is_inner ? 0 : 1; });
    std::int32_t stored = known;
    all(stored);
    require(stored >= 0 && stored <= known);
    for_fields(value, [&](auto& part, const Field& field) {
      if (!field.is_inner && stored-- > 0) {
        all(part);
      }
    });
  }

 private:
  friend Coder;
  Coding() = default;

  struct {
    std::uint32_t id = 0;
    std::uint32_t x = 0;
    std::uint32_t y = 0;
  } last_;
};

class Packer : public Coding<Packer> {
 public:
  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }

  /// Starts afresh, and keeps the memory.
  void clear() {
    last_ = {};
    size_ = 0;
  }

  void number(std::int64_t value) {
    std::uint64_t bits = (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63U);
    char* const first = room(10);
    char* next = first;
    for (; bits >= 0x80; bits >>= 7U) {
      *next++ = static_cast<char>(bits | 0x80U);
    }
    *next++ = static_cast<char>(bits);
    size_ += next - first;
  }

  void step(auto value, std::uint32_t& last) {
    const auto now = static_cast<std::uint32_t>(value);
    number(static_cast<std::int32_t>(now - std::exchange(last, now)));
  }

  template <class T>
  void code(const T& value) {
    if constexpr (std::is_same_v<T, double>) {
      number(std::bit_cast<std::int64_t>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      number(static_cast<std::int64_t>(value));
    } else {
      number(std::ssize(value));
      size_ += value.copy(room(value.size()), value.size());
    }
  }

 private:
  friend FieldWalk<Packer>;
  static constexpr bool kReads = false;

  bool presence(bool has_value, const Field& /*field*/) { return length(has_value ? 1 : 0) != 0; }
  std::size_t alternative(std::size_t index, std::size_t /*count*/) { return length(index); }
  std::size_t length(std::size_t size) {
    code(size);
    return size;
  }

  /// Room is checked once for a number, and not for each byte, because a swarm packs ten numbers for each bug
  /// in each tick.
  char* room(std::size_t count) {
    if (buffer_.size() - size_ < count) [[unlikely]] {
      buffer_.resize(size_ + count + size_ / 8 + 64);
    }
    return buffer_.data() + size_;
  }

  std::string buffer_;
  std::size_t size_ = 0;
};

/// Throws Damaged.
class Unpacker : public Coding<Unpacker> {
 public:
  explicit Unpacker(std::string_view bytes = {}) : rest_(bytes) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::int64_t number() {
    std::uint64_t bits = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      require(shift < 64);
      byte = static_cast<unsigned char>(take(1).front());
      bits |= std::uint64_t{byte & 0x7fU} << shift;
    }
    return static_cast<std::int64_t>((bits >> 1U) ^ (0 - (bits & 1U)));
  }

  std::size_t below(std::size_t bound) {
    const auto value = static_cast<std::size_t>(number());
    require(value < bound);
    return value;
  }

  /// A count of things that take at least a byte each, so that a false count cannot claim much memory.
  std::size_t count() { return below(rest_.size()); }

  template <class T>
  void step(T& value, std::uint32_t& last) {
    value = static_cast<T>(last += static_cast<std::uint32_t>(number()));
  }

  template <class T>
  void code(T& value) {
    if constexpr (std::is_same_v<T, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (Choice<T>) {
      value = static_cast<T>(below(names_of(value).size()));
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(number());
    } else {
      value = take(count());
    }
  }

 private:
  friend FieldWalk<Unpacker>;
  static constexpr bool kReads = true;

  bool presence(bool /*has_value*/, const Field& /*field*/) { return number() != 0; }
  std::size_t alternative(std::size_t /*index*/, std::size_t kinds) { return below(kinds); }
  std::size_t length(std::size_t /*size*/) { return count(); }

  std::string_view rest_;
};

}  // namespace navsim
