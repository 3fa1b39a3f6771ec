// Compares two snapshots along their field lists.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "math/colour.hpp"
#include "world/snapshot.hpp"
#include "world/tree_builder.hpp"

namespace navsim {
namespace {

/// The order in which differences are listed. The digest is history, and is listed only if nothing else
/// differs.
enum class Suspicion : std::uint8_t { kInput, kObservable, kInner, kHistory };

/// The rows of the agents that both worlds have.
struct SharedRow {
  std::int64_t id;
  std::size_t expected;
  std::size_t actual;
};

/// A difference fades as it spreads through a crowd, so the agent with the widest gap is its likeliest source.
template <class T>
std::int64_t gap_between(const T& expected, const T& actual) {
  if constexpr (std::is_same_v<T, std::int32_t>) {
    return std::abs(std::int64_t{expected} - actual);
  } else {
    return 0;
  }
}

class StateComparer {
 public:
  std::vector<ChangedField> compare(const SavedWorld& expected, const SavedWorld& actual) {
    tick_rate_ = expected.rules.tick_rate;
    members(expected.rules, actual.rules, {"setting", "", true});
    maps(expected.map, actual.map);
    fixtures("door", expected.doors, actual.doors);
    members(expected.state, actual.state, {"world", "", false});
    std::vector<ChangedField> fields;
    for (auto& [suspicion, field] : found_) {
      if (suspicion != Suspicion::kHistory || fields.empty()) {
        fields.push_back(std::move(field));
      }
    }
    return fields;
  }

 private:
  struct Within {
    std::string_view part;
    std::string prefix;
    bool is_input;
  };

  template <class T>
  void members(const T& expected, const T& actual, const Within& within) {
    for_field_pairs(expected, actual, [&]<class Part>(const Part& a, const Part& b, const Field& field) {
      if constexpr (std::is_same_v<Part, Npcs> || std::is_same_v<Part, Bugs>) {
        part_ = std::is_same_v<Part, Npcs> ? "npc" : "bug";
        match_rows(numbers_of(a.id), numbers_of(b.id));
        columns(a, b);
      } else if constexpr (std::is_same_v<Part, BugPlans>) {
        columns(a, b);
      } else if constexpr (std::is_same_v<Part, std::vector<NamedLink>>) {
        fixtures("link", a, b);
      } else if constexpr (HasFields<Part>) {
        members(a, b, {within.part, within.prefix + std::string(field.name) + '.', within.is_input});
      } else if (differ(a, b)) {
        add_member(within, field, TreeBuilder::build(a), TreeBuilder::build(b));
      }
    });
  }

  /// A column that is too short, as a sparse one may be, has default values in its other rows.
  template <class Component>
  void columns(const Component& expected, const Component& actual) {
    using std::vector;
    for_field_pairs(expected, actual, [&]<class T>(const vector<T>& a, const vector<T>& b, const Field& field) {
      const T none{};
      std::int64_t count = 0;
      const SharedRow* named = nullptr;
      std::int64_t widest = -1;
      const auto at = [&](const vector<T>& column, std::size_t row) -> const T& {
        return row < column.size() ? column[row] : none;
      };
      for (const SharedRow& row : rows_) {
        if (differ(at(a, row.expected), at(b, row.actual))) {
          ++count;
          const std::int64_t gap = gap_between(at(a, row.expected), at(b, row.actual));
          named = gap > widest ? &row : named;
          widest = std::max(widest, gap);
        }
      }
      if (named != nullptr) {
        add_column(named->id, field, TreeBuilder::build(at(a, named->expected)),
                   TreeBuilder::build(at(b, named->actual)));
      }
      set_count(count);
    });
  }

  template <class Id>
  static std::vector<std::int64_t> numbers_of(const std::vector<Id>& ids) {
    std::vector<std::int64_t> numbers(ids.size());
    std::ranges::transform(ids, numbers.begin(), [](Id id) { return static_cast<std::int64_t>(id); });
    return numbers;
  }

  void match_rows(const std::vector<std::int64_t>& expected, const std::vector<std::int64_t>& actual) {
    rows_.clear();
    std::int64_t count = 0;
    for (std::size_t a = 0, b = 0; a < expected.size() || b < actual.size();) {
      const bool is_lost = b == actual.size() || (a < expected.size() && expected[a] < actual[b]);
      if (!is_lost && a < expected.size() && expected[a] == actual[b]) {
        rows_.push_back({expected[a], a, b});
        ++a;
        ++b;
      } else if (const std::int64_t id = is_lost ? expected[a++] : actual[b++]; ++count == 1) {
        add(Suspicion::kObservable, {part_, {.value = id}, "present", {.value = is_lost}, {.value = !is_lost}});
      }
    }
    set_count(count);
  }

  void maps(const Map& expected, const Map& actual) {
    for_field_pairs(expected, actual, [&]<class Part>(const Part& a, const Part& b, const Field& field) {
      if constexpr (std::is_same_v<Part, std::string>) {
        cells(expected, actual);
      } else if (differ(a, b)) {
        add_member({"map", "", true}, field, TreeBuilder::build(a), TreeBuilder::build(b));
      }
    });
  }

  void cells(const Map& expected, const Map& actual) {
    if (expected.width != actual.width || std::min(expected.width, expected.height) < 1) {
      return;
    }
    std::int64_t count = 0;
    for (std::size_t i = 0; i < std::min(expected.cells.size(), actual.cells.size()); ++i) {
      if (expected.cells[i] != actual.cells[i] && ++count == 1) {
        const auto row = static_cast<std::int32_t>(i / expected.width);
        const Cell cell{static_cast<std::int32_t>(i % expected.width), row % expected.height,
                        row / expected.height};
        add(Suspicion::kInput, {"cell",
                                {.value = cell},
                                "cell",
                                TreeBuilder::build(expected.cells[i]),
                                TreeBuilder::build(actual.cells[i])});
      }
    }
    set_count(count);
  }

  /// Doors or links, matched by their ids.
  template <class Fixture>
  void fixtures(std::string_view part, const std::vector<Fixture>& expected,
                const std::vector<Fixture>& actual) {
    std::map<std::string, std::array<const Fixture*, 2>> by_id;
    std::ranges::for_each(expected, [&](const Fixture& one) { by_id[one.id][0] = &one; });
    std::ranges::for_each(actual, [&](const Fixture& one) { by_id[one.id][1] = &one; });
    for (const auto& entry : by_id) {
      const auto [first, second] = entry.second;
      const FieldTree id{.value = entry.first};
      if (first == nullptr || second == nullptr) {
        add(Suspicion::kInput,
            {part, id, "present", {.value = first != nullptr}, {.value = second != nullptr}});
        continue;
      }
      for_field_pairs(*first, *second, [&]<class Part>(const Part& a, const Part& b, const Field& field) {
        if (differ(a, b)) {  // NPCs open and shut doors, and change nothing else of them.
          add(std::is_same_v<Part, DoorState> ? Suspicion::kObservable : Suspicion::kInput,
              {part, id, std::string(field.name), TreeBuilder::build(a), TreeBuilder::build(b)});
        }
      });
    }
  }

  /// Bit for bit, as the checksum sees them.
  template <class T>
  bool differ(const T& expected, const T& actual) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return expected != actual;
    } else {
      std::ranges::for_each(scratch_, &FullWriter::clear);
      scratch_[0].write(expected);
      scratch_[1].write(actual);
      return !std::ranges::equal(scratch_[0].bytes(), scratch_[1].bytes());
    }
  }

  [[gnu::noinline]] void add_member(const Within& within, const Field& field, FieldTree expected,
                                    FieldTree actual) {
    const Suspicion otherwise = field.name == "digest" ? Suspicion::kHistory : Suspicion::kInner;
    add(within.is_input || field.is_input ? Suspicion::kInput : otherwise,
        {within.part, {}, within.prefix + std::string(field.name), std::move(expected), std::move(actual)});
  }

  [[gnu::noinline]] void add_column(std::int64_t id, const Field& field, FieldTree expected, FieldTree actual) {
    for (FieldTree* const tree : {&expected, &actual}) {
      const auto* const stored = std::get_if<std::int64_t>(&tree->value);
      if (stored != nullptr && field.unit == kFlagUnit && *stored <= 1) {
        tree->value = *stored != 0;
      } else if (stored != nullptr && field.unit == kColourUnit) {
        tree->value = *stored == 0 ? "none" : colour_text(static_cast<std::uint32_t>(*stored));
      } else if (stored != nullptr && (field.unit == kFixedUnit || field.unit == kFixedPerTickUnit)) {
        const double scale = to_cells(field.unit == kFixedUnit ? 1 : tick_rate_);
        tree->value = FieldTree::Scaled{static_cast<double>(*stored) * scale};
      }
    }
    const Suspicion otherwise = field.is_inner ? Suspicion::kInner : Suspicion::kObservable;
    add(field.is_input ? Suspicion::kInput : otherwise,
        {part_, {.value = id}, std::string(field.name), std::move(expected), std::move(actual)});
  }

  [[gnu::noinline]] void add(Suspicion suspicion, ChangedField field) {
    field.is_input = suspicion == Suspicion::kInput;
    last_ = &found_.emplace(suspicion, std::move(field))->second;
  }

  /// For the field that was added last, unless the count is of none.
  void set_count(std::int64_t count) {
    if (count > 0) {
      last_->count = count;
    }
  }

  std::multimap<Suspicion, ChangedField> found_;
  ChangedField* last_ = nullptr;
  std::int32_t tick_rate_ = 0;
  std::string_view part_;  ///< Whose `rows_` they are.
  std::vector<SharedRow> rows_;
  std::array<FullWriter, 2> scratch_;
};

}  // namespace

FieldTree tree_of(const Command& command) { return TreeBuilder::build(command); }

std::vector<ChangedField> changed_fields(std::span<const std::byte> expected,
                                         std::span<const std::byte> actual) {
  return StateComparer().compare(read_snapshot(expected), read_snapshot(actual));
}

}  // namespace navsim
