#include "replay/tree_difference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/writer.hpp"

namespace navsim {
namespace {

bool is_struct(const FieldTree& tree) { return std::holds_alternative<FieldTree::Struct>(tree.value); }
bool is_list(const FieldTree& tree) { return std::holds_alternative<FieldTree::List>(tree.value); }

void write_tree(TextWriter& out, const FieldTree& tree) {
  std::visit(
      [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::monostate>) {
          out.raw("null");
        } else if constexpr (std::is_empty_v<T>) {
          out.raw(is_list(tree) ? "[" : "{");
          for (const FieldTree& child : tree.children) {
            is_list(tree) ? out.separate() : out.key(child.name);
            write_tree(out, child);
          }
          out.raw(is_list(tree) ? "]" : "}");
        } else if constexpr (std::is_same_v<T, FieldTree::Scaled>) {
          out.rounded(value.value);
        } else if constexpr (std::is_same_v<T, float>) {
          out.raw(fmt::to_string(value));
        } else {
          out.write(value);
        }
      },
      tree.value);
}

std::string tree_json(const FieldTree& tree) {
  std::string json;
  TextWriter out(json, Syntax::kJson);
  write_tree(out, tree);
  return json;
}

bool is_same_tree(const FieldTree& a, const FieldTree& b) {
  return a.alternative == b.alternative && a.value.index() == b.value.index() &&
         (is_struct(a) || is_list(a) ? std::ranges::equal(a.children, b.children, is_same_tree)
                                     : tree_json(a) == tree_json(b));
}

/// What an item of a list is called: its `id` or `name` if that comes first and is text, or else its index.
std::string item_key(const FieldTree& item, std::ptrdiff_t index) {
  const bool has_key =
      !item.children.empty() && (item.children[0].name == "id" || item.children[0].name == "name");
  const auto* const key = has_key ? std::get_if<std::string>(&item.children[0].value) : nullptr;
  return fmt::format("[{}]", key != nullptr ? *key : std::to_string(index));
}

/// Such a list is clearer whole than item by item.
bool is_short_list(const FieldTree& tree) {
  constexpr std::size_t kMostItems = 8;
  return is_list(tree) && tree.children.size() <= kMostItems &&
         std::ranges::all_of(tree.children, [](const FieldTree& item) { return item.children.empty(); });
}

}  // namespace

Difference tree_difference(std::string path, const FieldTree& expected, const FieldTree& actual) {
  const auto [a, b] = std::ranges::mismatch(expected.children, actual.children, is_same_tree);
  const bool has_a = a != expected.children.end();
  const bool has_b = b != actual.children.end();
  if (is_struct(expected) && is_struct(actual) && has_a && has_b) {
    return tree_difference(fmt::format("{}{}{}", path, path.empty() ? "" : ".", a->name), *a, *b);
  }
  Difference whole{.field = std::move(path), .expected = tree_json(expected), .actual = tree_json(actual)};
  if (whole.expected == whole.actual && expected.alternative != actual.alternative) {
    whole.field += ".alternative";
    whole.expected = std::to_string(expected.alternative.value_or(0));
    whole.actual = std::to_string(actual.alternative.value_or(0));
    return whole;
  }
  if (!is_list(expected) || !is_list(actual) || (!has_a && !has_b) ||
      (is_short_list(expected) && is_short_list(actual) && whole.expected != whole.actual)) {
    return whole;
  }
  const std::ptrdiff_t index = a - expected.children.begin();
  const bool is_same_size = expected.children.size() == actual.children.size();
  if (has_a && has_b && (is_same_size || item_key(*a, index) == item_key(*b, index))) {
    return tree_difference(whole.field + item_key(*a, index), *a, *b);
  }
  return expected.children.size() > actual.children.size()
             ? tree_difference(whole.field + item_key(*a, index), *a, {})
             : tree_difference(whole.field + item_key(*b, index), {}, *b);
}

std::optional<Cause> state_cause(Tick tick, std::span<const std::byte> expected,
                                 std::span<const std::byte> actual) {
  const std::vector<ChangedField> changed = changed_fields(expected, actual);
  if (changed.empty()) {
    return std::nullopt;
  }
  Cause cause{.is_certain =
                  changed.front().is_input || (changed.size() == 1 && changed.front().path != "digest")};
  for (const ChangedField& field : changed) {
    Difference difference = tree_difference(field.path, field.expected, field.actual);
    difference.tick = tick;
    difference.part = field.part;
    difference.id = tree_json(field.id);
    cause.fields.push_back({std::move(difference), field.count});
  }
  cause.difference = cause.fields.front().first;
  return cause;
}

}  // namespace navsim
