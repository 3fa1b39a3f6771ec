// Holding anything with a field list to the ranges that the list gives.
#pragma once

#include <cstdint>
#include <string>

#include "grid/refusal.hpp"
#include "world/shapes.hpp"

namespace navsim {

[[nodiscard]] Refusal out_of_range(const Field& field, double value);
[[nodiscard]] Refusal far_off_any_map();

class RangeCheck {
 public:
  /// The first fault. Its key is the path to the field, such as "order.within".
  Outcome fault;

  template <class T>
  void operator()(const T& value, const Field& field) {
    if (fault) {
      return;
    }
    check(value, field);
    if (fault) {
      fault->key = std::string(field.name) + (fault->key.empty() ? "" : ".") + fault->key;
    }
  }

  template <class T>
  void check(const T& value, const Field& field) {  // NOLINT(misc-no-recursion)
    if constexpr (Choice<T>) {
      number(static_cast<double>(value), field.in(0, static_cast<double>(names_of(value).size() - 1)));
    } else if constexpr (std::is_enum_v<T>) {
      number(static_cast<double>(value), field.in(field.is_required ? 1 : 0, kMaxId));
    } else if constexpr (Number<T>) {
      number(static_cast<double>(value), field);
    } else if constexpr (std::is_same_v<T, Duration>) {
      number(static_cast<double>(value.count), field);
    } else if constexpr (std::is_same_v<T, Position>) {
      place(cell_of(value));
    } else if constexpr (std::is_same_v<T, Cell>) {
      place(value);
    } else if constexpr (std::is_same_v<T, Area>) {
      place({value.x0, value.y0, value.z});
      place({value.x1, value.y1, value.z});
    } else if constexpr (HasFields<T>) {
      T::fields(value, *this);
    } else if constexpr (Maybe<T>) {
      if (value) {
        check(*value, field);
      } else if (field.is_required) {
        fault = Refusal{Rejection::kBadValue, "", "`" + std::string(field.name) + "` is missing"};
      }
    } else if constexpr (kIsA<T, std::variant>) {
      std::visit([&](const auto& held) { check(held, field); }, value);
    } else if constexpr (kIsA<T, std::vector> || kIsArray<T>) {
      for (auto item = value.begin(); item != value.end() && !fault; ++item) {
        check(*item, field);
      }
    }
  }

 private:
  void number(double value, const Field& field) {
    if (!(value >= field.min && value <= field.max)) {  // NaN fails too.
      fault = out_of_range(field, value);
    }
  }

  /// Within these bounds, the difference of two coordinates fits a Fixed.
  void place(Cell cell) {
    constexpr std::int32_t kMargin = 4096;
    const auto is_near = [](std::int32_t at) { return at >= -kMargin && at <= kMaxMapSide + kMargin; };
    if (!is_near(cell.x) || !is_near(cell.y) || !is_near(cell.z)) {
      fault = far_off_any_map();
    }
  }
};

template <class T>
[[nodiscard]] Outcome check_ranges(const T& value) {
  RangeCheck visit;
  visit.check(value, Field(""));
  return visit.fault;
}

}  // namespace navsim
