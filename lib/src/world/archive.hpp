// The encoding of snapshots and of the digest's input: field after field, little-endian, with no padding.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include <navsim/world.hpp>

#include "world/features.hpp"
#include "world/field_walk.hpp"

namespace navsim {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

/// Any bytes are a valid value of such a type, so it is copied whole.
template <class T>
concept Plain = (Number<T> && !std::is_same_v<T, bool>) || Place<T>;
template <class T>
concept PlainList = !kIsArray<T> && Plain<typename T::value_type> && requires(T list) { list.data(); };

enum class Scope : std::uint8_t { kEverything, kHashed };

template <Scope Taken>
class Writer : public FieldWalk<Writer<Taken>> {
 public:
  Features features;  ///< Under Scope::kHashed, these decide which fields are written.

  [[nodiscard]] std::span<const std::byte> bytes() const { return {buffer_.data(), size_}; }
  /// Keeps the memory.
  void clear() { size_ = 0; }

  void write(const auto& value) { this->walk(value, Field("")); }

  void operator()(const auto& value, const Field& field) {
    if (Taken == Scope::kEverything || features.hashes(field)) {
      this->walk(value, field);
    }
  }

 private:
  friend FieldWalk<Writer>;
  static constexpr bool kReads = false;

  template <class T>
    requires Number<T> || Place<T>
  void leaf(const T& value, const Field& /*field*/) {
    append(&value, sizeof value);
  }
  void leaf(const std::same_as<Duration> auto& value, const Field& /*field*/) {
    write(value.count);
    write(value.by_clock);
  }
  void leaf(const PlainList auto& list, const Field& /*field*/) {
    append(list.data(), length(list.size()) * sizeof(list[0]));
  }
  template <class T>
  void members(const T& value) {
    T::fields(value, *this);
  }
  bool presence(bool has_value, const Field& /*field*/) {
    write(has_value);
    return has_value;
  }
  std::size_t alternative(std::size_t index, std::size_t /*count*/) {
    write(static_cast<std::uint8_t>(index));
    return index;
  }
  std::size_t length(std::size_t size) {
    write(static_cast<std::uint32_t>(size));
    return size;
  }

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
class Reader : public FieldWalk<Reader> {
 public:
  /// Fields that came after `version` are not in the bytes, and keep their defaults.
  explicit Reader(std::span<const std::byte> bytes, std::uint32_t version = UINT32_MAX)
      : bytes_(bytes), version_(version) {}

  [[nodiscard]] bool is_done() const { return bytes_.empty(); }
  [[nodiscard]] std::span<const std::byte> rest() const { return bytes_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }

  void skip(std::size_t size) {
    need(size);
    bytes_ = bytes_.subspan(size);
  }
  void read(auto& value) { walk(value, Field("")); }
  template <class T>
  [[nodiscard]] T take() {
    T value{};
    read(value);
    return value;
  }

  void operator()(auto& value, const Field& field) {
    if (field.first_version <= version_) {
      walk(value, field);
    }
  }

 private:
  friend FieldWalk<Reader>;
  static constexpr bool kReads = true;

  void leaf(Plain auto& value, const Field& /*field*/) { copy_to(&value, sizeof value); }
  void leaf(bool& value, const Field& /*field*/) { value = take_number<std::uint8_t>() != 0; }
  void leaf(Duration& value, const Field& field) {
    leaf(value.count, field);
    leaf(value.by_clock, field);
  }
  void leaf(PlainList auto& list, const Field& /*field*/) {
    const std::size_t size = length(0);
    need(size * sizeof(list[0]));
    list.resize(size);
    copy_to(list.data(), size * sizeof(list[0]));
  }
  template <class T>
  void members(T& value) {
    T::fields(value, *this);
    // A column that a component has gained since the snapshot's version needs a default for each agent.
    if constexpr (requires { requires kIsA<decltype(value.id), std::vector>; }) {
      auto fill = [&](auto& column, const Field& field) {
        if (field.first_version > version_) {
          column.resize(value.id.size());
        }
      };
      T::fields(value, fill);
    }
  }
  bool presence(bool /*has_value*/, const Field& /*field*/) { return take_number<std::uint8_t>() != 0; }
  std::size_t alternative(std::size_t /*index*/, std::size_t count) {
    const std::size_t index = take_number<std::uint8_t>();
    if (index >= count) {
      throw SnapshotError("the snapshot holds a kind of value that this engine does not know");
    }
    return index;
  }
  std::size_t length(std::size_t /*size*/) { return take_number<std::uint32_t>(); }

  template <class T>
  T take_number() {
    T value{};
    copy_to(&value, sizeof value);
    return value;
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

  std::span<const std::byte> bytes_;
  std::uint32_t version_;
};

}  // namespace navsim
