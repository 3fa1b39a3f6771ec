// The visitor that turns anything with a field list into a FieldTree.
#pragma once

#include <ranges>
#include <string>
#include <utility>

#include "world/field_tree.hpp"
#include "world/field_walk.hpp"

namespace navsim {

/// It runs once for each difference, so its steps are kept out of line: inlined into every field of the state,
/// they would only lengthen the build.
class TreeBuilder : public FieldWalk<TreeBuilder> {
 public:
  [[nodiscard]] static FieldTree build(const auto& value) {
    FieldTree root;
    TreeBuilder(root).walk(value, Field(""));
    return root;
  }

  void operator()(const auto& value, const Field& field) { TreeBuilder(add(field.name)).walk(value, field); }

 private:
  friend FieldWalk<TreeBuilder>;
  static constexpr bool kReads = false;

  explicit TreeBuilder(FieldTree& node) : node_(&node) {}

  template <Number T>
  void leaf(const T& value, const Field& /*field*/) {
    if constexpr (Choice<T>) {
      const auto index = static_cast<std::size_t>(value);
      index < names_of(value).size() ? set_text(name_of(value)) : set(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, char>) {
      set_text({&value, 1});
    } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, bool> ||
                         std::is_same_v<T, std::uint64_t>) {
      set(value);
    } else {
      set(static_cast<std::int64_t>(value));
    }
  }
  template <class T>
    requires Place<T> || std::is_same_v<T, Duration>
  void leaf(const T& value, const Field& /*field*/) {
    set(value);
  }
  template <std::ranges::range List>
  void leaf(const List& list, const Field& /*field*/) {
    if constexpr (std::is_same_v<List, std::string>) {
      set_text(list);
    } else {
      set(FieldTree::List{});
      for (const auto& item : list) {
        (*this)(item, Field(""));
      }
    }
  }
  template <class T>
  void members(const T& value) {
    set(FieldTree::Struct{});
    if constexpr (requires { T::kName; }) {
      if (node_->alternative) {
        TreeBuilder(add("do")).set_text(T::kName);
      }
    }
    T::fields(value, *this);
  }
  static bool presence(bool has_value, const Field& /*field*/) { return has_value; }
  std::size_t alternative(std::size_t index, std::size_t /*count*/) {
    return node_->alternative.emplace(index);
  }

  template <class T>
  [[gnu::noinline]] void set(T value) {
    node_->value = value;
  }
  [[gnu::noinline]] void set_text(std::string_view text) { node_->value = std::string(text); }
  [[gnu::noinline]] FieldTree& add(std::string_view name) {
    return node_->children.emplace_back(FieldTree{.name = name});
  }

  FieldTree* node_;
};

}  // namespace navsim
