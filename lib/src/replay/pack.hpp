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

namespace navsim {

/// Bytes that no navsim wrote. Whoever knows the file's name turns it into an InputError.
class Damaged : public std::exception {};

inline void require(bool is_sound) {
  if (!is_sound) {
    throw Damaged();
  }
}

/// The shapes that both directions take apart in the same way. Ids and cells are stored as steps from the
/// last one, which are small and repeat.
template <class Coder>
class Coding {
 public:
  template <class T>
  void operator()(T& value) {
    using Plain = std::remove_const_t<T>;
    auto& coder = static_cast<Coder&>(*this);
    if constexpr (IsId<Plain>) {
      coder.step(value, last_id_);
    } else if constexpr (std::is_same_v<Plain, Cell>) {
      coder.step(value.x, last_x_);
      coder.step(value.y, last_y_);
      coder.code(value.z);
    } else if constexpr (std::is_same_v<Plain, Position>) {
      all(value.x, value.y, value.z);
    } else if constexpr (std::is_same_v<Plain, Area>) {
      all(value.x0, value.y0, value.x1, value.y1, value.z);
    } else if constexpr (kIsArray<Plain>) {
      std::apply([&](auto&... items) { all(items...); }, value);
    } else if constexpr (HasFields<Plain>) {
      fields(value);
    } else {
      coder.code(value);
    }
  }

  void all(auto&... values) { ((*this)(values), ...); }

 private:
  friend Coder;
  Coding() = default;

  void fields(auto& value) {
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

  std::uint32_t last_id_ = 0;
  std::uint32_t last_x_ = 0;
  std::uint32_t last_y_ = 0;
};

class Packer : public Coding<Packer> {
 public:
  [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }

  /// Starts afresh, and keeps the memory.
  void clear() {
    static_cast<Coding&>(*this) = Coding();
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
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      number(std::ssize(value));
      size_ += value.copy(room(value.size()), value.size());
    } else if constexpr (kIsA<T, std::optional>) {
      code(value.has_value());
      if (value) {
        all(*value);
      }
    } else if constexpr (kIsA<T, std::variant>) {
      code(value.index());
      std::visit([&](const auto& chosen) { all(chosen); }, value);
    } else {
      number(std::ssize(value));
      for (const auto& item : value) {
        all(item);
      }
    }
  }

 private:
  /// One check for room a number, not one a byte: a swarm packs ten numbers a bug a tick.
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

  /// Of things that take a byte each at least, so that a false one cannot claim much memory.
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
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
      value = take(count());
    } else if constexpr (kIsA<T, std::optional>) {
      value.reset();
      if (number() != 0) {
        all(value.emplace());
      }
    } else if constexpr (kIsA<T, std::variant>) {
      emplace_kind(value, below(std::variant_size_v<T>));
      std::visit([&](auto& chosen) { all(chosen); }, value);
    } else {
      value.clear();
      for (std::size_t left = count(); left > 0; --left) {
        all(value.emplace_back());
      }
    }
  }

 private:
  std::string_view rest_;
};

}  // namespace navsim
