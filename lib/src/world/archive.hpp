// Turning anything with a field list into bytes and back: field after field, little-endian, no padding.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <navsim/world.hpp>

#include "world/shapes.hpp"

namespace navsim {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

template <class T>
concept Plain = (Number<T> && !std::is_same_v<T, bool>) || Place<T>;

enum class Scope : std::uint8_t { kEverything, kObservable };

template <Scope Taken>
class Writer {
 public:
  [[nodiscard]] std::span<const std::byte> bytes() const { return {buffer_.data(), size_}; }
  /// Keeps the memory.
  void clear() { size_ = 0; }

  template <class T>
  void operator()(const T& value, const Field& field) {
    if (Taken == Scope::kEverything || !field.is_inner) {
      write(value);
    }
  }

  template <class T>
  void write(const T& value) {  // NOLINT(misc-no-recursion)
    if constexpr (Number<T> || Place<T>) {
      append(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, Duration>) {
      write(value.count);
      write(value.by_clock);
    } else if constexpr (HasFields<T>) {
      T::fields(value, *this);
    } else if constexpr (Maybe<T>) {
      write(static_cast<bool>(value));
      if (value) {
        write(*value);
      }
    } else if constexpr (kIsA<T, std::variant>) {
      write(static_cast<std::uint8_t>(value.index()));
      std::visit([&](const auto& held) { write(held); }, value);
    } else {
      write(static_cast<std::uint32_t>(value.size()));
      if constexpr (Plain<typename T::value_type>) {
        append(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (const auto& item : value) {
          write(item);
        }
      }
    }
  }

 private:
  void append(const void* data, std::size_t size) {
    if (size_ + size > buffer_.size()) {
      buffer_.resize(2 * (size_ + size));
    }
    if (size > 0) {
      std::memcpy(&buffer_[size_], data, size);
      size_ += size;
    }
  }

  std::vector<std::byte> buffer_;
  std::size_t size_ = 0;
};

/// Throws SnapshotError where the bytes run out or make no sense.
class Reader {
 public:
  /// Fields that came after `version` are not in the bytes, and keep their defaults.
  explicit Reader(std::span<const std::byte> bytes, std::uint32_t version = UINT32_MAX)
      : bytes_(bytes), version_(version) {}

  [[nodiscard]] bool is_done() const { return bytes_.empty(); }

  template <class T>
  void operator()(T& value, const Field& field) {
    if (field.first_version <= version_) {
      read(value);
    }
  }

  template <class T>
  [[nodiscard]] T take() {
    T value{};
    read(value);
    return value;
  }

  template <class T>
  void read(T& value) {  // NOLINT(misc-no-recursion)
    if constexpr (std::is_same_v<T, bool>) {
      value = take<std::uint8_t>() != 0;
    } else if constexpr (Plain<T>) {
      copy_to(&value, sizeof value);
    } else if constexpr (std::is_same_v<T, Duration>) {
      read(value.count);
      read(value.by_clock);
    } else if constexpr (HasFields<T>) {
      T::fields(value, *this);
      add_later_arrays(value);
    } else if constexpr (kIsA<T, std::optional>) {
      value = take<bool>() ? T(take<typename T::value_type>()) : T();
    } else if constexpr (kIsA<T, std::shared_ptr>) {
      using Held = std::remove_const_t<typename T::element_type>;
      value = take<bool>() ? std::make_shared<Held>(take<Held>()) : nullptr;
    } else if constexpr (kIsA<T, std::variant>) {
      read_variant(value, take<std::uint8_t>(), std::make_index_sequence<std::variant_size_v<T>>());
    } else if constexpr (kIsArray<T>) {
      static_cast<void>(take<std::uint32_t>());
      for (auto& item : value) {
        read(item);
      }
    } else {
      read_list(value, take<std::uint32_t>());
    }
  }

 private:
  /// An array that a component has gained since needs a default for each of its agents.
  template <class T>
  void add_later_arrays(T& value) const {
    if constexpr (requires { requires kIsA<decltype(value.id), std::vector>; }) {
      auto fill = [&](auto& array, const Field& field) {
        if (field.first_version > version_) {
          array.resize(value.id.size());
        }
      };
      T::fields(value, fill);
    }
  }

  void need(std::size_t size) const {
    if (size > bytes_.size()) {
      throw SnapshotError("the snapshot ends early");
    }
  }

  void copy_to(void* data, std::size_t size) {
    need(size);
    if (size > 0) {
      std::memcpy(data, bytes_.data(), size);
      bytes_ = bytes_.subspan(size);
    }
  }

  template <class T, std::size_t... Index>
  void read_variant(T& value, std::size_t index, std::index_sequence<Index...> /*all*/) {
    if (!((index == Index && (read(value.template emplace<Index>()), true)) || ...)) {
      throw SnapshotError("the snapshot holds a kind of value that this engine does not know");
    }
  }

  /// Memory grows with the bytes that are really there, whatever the count claims.
  template <class T>
  void read_list(T& list, std::size_t count) {
    using Item = T::value_type;
    list.clear();
    if constexpr (Plain<Item>) {
      need(count * sizeof(Item));
      list.resize(count);
      copy_to(list.data(), count * sizeof(Item));
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        list.push_back(take<Item>());
      }
    }
  }

  std::span<const std::byte> bytes_;
  std::uint32_t version_;
};

}  // namespace navsim
