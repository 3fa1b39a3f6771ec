// Checking anything with a field list against the ranges that the list gives.
#pragma once

#include <cstdint>
#include <string>

#include "grid/refusal.hpp"
#include "world/field_walk.hpp"

namespace navsim {

class RangeCheck : public FieldWalk<RangeCheck> {
 public:
  /// The first fault. Its key is the path to the field, such as "order.within".
  Outcome fault;

  void operator()(const auto& value, const Field& field) {
    if (fault) {
      return;
    }
    walk(value, field);
    if (fault) {
      add_to_key(field);
    }
  }

 private:
  friend FieldWalk<RangeCheck>;
  static constexpr bool kReads = false;

  template <Number T>
  void leaf(const T& value, const Field& field) {
    if constexpr (Choice<T>) {
      number(static_cast<double>(value), field.in(0, static_cast<double>(names_of(value).size() - 1)));
    } else if constexpr (IsId<T>) {
      number(static_cast<double>(value), field.in(field.is_required ? 1 : 0, kMaxId));
    } else {
      number(static_cast<double>(value), field);
    }
  }
  void leaf(const std::same_as<Duration> auto& value, const Field& field) { leaf(value.count, field); }
  void leaf(const std::same_as<std::string> auto& /*value*/, const Field& /*field*/) {}
  template <Place T>
  void leaf(const T& value, const Field& /*field*/) {
    if constexpr (std::is_same_v<T, Position>) {
      place(cell_of(value));
    } else if constexpr (std::is_same_v<T, Cell>) {
      place(value);
    } else {
      place({value.x0, value.y0, value.z});
      place({value.x1, value.y1, value.z});
    }
  }
  template <class T>
  void members(const T& value) {
    T::fields(value, *this);
  }
  bool presence(bool has_value, const Field& field) {
    if (!has_value && field.is_required && !fault) {
      note_missing(field);
    }
    return has_value;
  }
  static std::size_t alternative(std::size_t index, std::size_t /*count*/) { return index; }
  static std::size_t length(std::size_t size) { return size; }

  void number(double value, const Field& field) {
    if (!(value >= field.min && value <= field.max) && !fault) {  // NaN fails too.
      note_out_of_range(field, value);
    }
  }

  /// Within these bounds, the difference of two coordinates fits a Fixed.
  void place(Cell cell) {
    constexpr std::int32_t kMargin = 4096;
    const auto is_near = [](std::int32_t at) { return at >= -kMargin && at <= kMaxMapSide + kMargin; };
    if ((!is_near(cell.x) || !is_near(cell.y) || !is_near(cell.z)) && !fault) {
      note_far_off();
    }
  }

  // Out of line, or every entry of every field list would have a copy.
  [[gnu::noinline]] void add_to_key(const Field& field);
  [[gnu::noinline]] void note_missing(const Field& field);
  [[gnu::noinline]] void note_out_of_range(const Field& field, double value);
  [[gnu::noinline]] void note_far_off();
};

template <class T>
[[nodiscard]] Outcome check_ranges(const T& value) {
  RangeCheck visit;
  visit.walk(value, Field(""));
  return visit.fault;
}

}  // namespace navsim
