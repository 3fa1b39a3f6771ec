// The one walk over anything that has a field list. Snapshots, digests, traces, range checks and field trees
// are all visitors of it, and differ only in what they do at a leaf and in how they store a presence, a choice
// and a count.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "world/shapes.hpp"

namespace navsim {

/// A `Visitor` derives from this, and has:
/// - `kReads`: whether it fills values in, as opposed to looking at them;
/// - `leaf(value, field)` for each type that it takes whole;
/// - `members(value)`, which visits a struct's field list;
/// - `presence(has_value, field)`, `alternative(index, count)` and `length(size)`. A reader returns what it has
///   stored, and any other visitor returns the first argument.
template <class Visitor>
class FieldWalk {
 public:
  template <class T>
  void walk(T& value, const Field& field) {  // NOLINT(misc-no-recursion)
    using Value = std::remove_const_t<T>;
    if constexpr (requires { self().leaf(value, field); }) {
      self().leaf(value, field);
    } else if constexpr (HasFields<Value>) {
      self().members(value);
    } else if constexpr (Maybe<Value>) {
      walk_maybe(value, field);
    } else if constexpr (kIsA<Value, std::variant>) {
      [[maybe_unused]] const std::size_t index = self().alternative(value.index(), std::variant_size_v<Value>);
      if constexpr (Visitor::kReads) {
        emplace_kind(value, index);
      }
      std::visit([&](auto& held) { walk(held, field); }, value);
    } else {
      walk_list(value, field);
    }
  }

 protected:
  FieldWalk() = default;  // NOLINT(bugprone-crtp-constructor-accessibility): Coding stands in between.

 private:
  Visitor& self() { return static_cast<Visitor&>(*this); }

  template <class T>
  void walk_maybe(T& value, const Field& field) {  // NOLINT(misc-no-recursion)
    const bool has_value = self().presence(static_cast<bool>(value), field);
    if constexpr (!Visitor::kReads) {
      if (value && has_value) {
        walk(*value, field);
      }
    } else if (!has_value) {
      value.reset();
    } else if constexpr (kIsA<T, std::optional>) {
      walk(value.emplace(), field);
    } else {
      const auto held = std::make_shared<std::remove_const_t<typename T::element_type>>();
      walk(*held, field);
      value = held;
    }
  }

  template <class T>
  void walk_list(T& list, const Field& field) {  // NOLINT(misc-no-recursion)
    [[maybe_unused]] const std::size_t size = self().length(list.size());
    if constexpr (Visitor::kReads && !kIsArray<T>) {
      // Memory grows with the items that are really there, whatever a damaged count claims.
      list.clear();
      while (list.size() < size) {
        walk(list.emplace_back(), field);
      }
    } else {
      for (auto& item : list) {
        walk(item, field);
      }
    }
  }
};

/// Calls `visit(member of first, the same member of second, field)` for each entry of their field list.
template <class First, HasFields T, class Visit>
void for_field_pairs(First& first, const T& second, const Visit& visit) {
  std::vector<const void*> others;
  auto collect = [&](const auto& part, const Field& /*field*/) { others.push_back(&part); };
  T::fields(second, collect);
  std::size_t index = 0;
  auto pair = [&]<class Part>(Part& part, const Field& field) {
    visit(part, *static_cast<const Part*>(others[index++]), field);
  };
  T::fields(first, pair);
}

}  // namespace navsim
