#include "host/reflection.hpp"

#include <algorithm>

#include "world/shapes.hpp"

namespace navsim::host {
namespace {

template <class T, class... Kinds>
constexpr Kind kind_among(const std::variant<Kinds...>* /*tag*/, Kind first) {
  constexpr std::array kMatches{std::is_same_v<T, Kinds>...};
  const auto found = std::ranges::find(kMatches, true);
  return found == kMatches.end() ? 0 : static_cast<Kind>(first + (found - kMatches.begin()));
}

template <class T, class... Groups>
constexpr Kind kind_in_groups() {
  Kind first = 0;
  Kind kind = 0;
  ((kind = std::max(kind, kind_among<T>(static_cast<const Groups*>(nullptr), first += 1000))), ...);
  return kind;
}

template <class T>
constexpr Kind kKindOf = kind_in_groups<T, Command, Event, Query, ViewQuery, Answer, ViewAnswer, OtherRecord>();

template <class T>
constexpr Shape shape_of() {
  constexpr std::array kShapes{std::is_same_v<T, bool>,
                               std::is_same_v<T, char>,
                               std::is_same_v<T, std::int32_t>,
                               std::is_same_v<T, std::int64_t>,
                               std::is_same_v<T, std::uint64_t>,
                               IsId<T>,
                               std::is_same_v<T, double>,
                               Choice<T> && sizeof(T) == 1,
                               std::is_same_v<T, std::string>,
                               std::is_same_v<T, Cell>,
                               std::is_same_v<T, Position>,
                               std::is_same_v<T, Area>,
                               std::is_same_v<T, Duration>,
                               std::is_same_v<T, NpcRef>,
                               kIsA<T, std::optional>,
                               kIsA<T, std::vector>,
                               kIsArray<T>,
                               kKindOf<T> != 0,
                               kIsA<T, std::variant>};
  constexpr auto kIndex = std::ranges::find(kShapes, true) - kShapes.begin();
  static_assert(kIndex < std::ssize(kShapes), "add this struct to OtherRecord, or give its type a Shape");
  return static_cast<Shape>(kIndex);
}

template <class Enum>
constexpr auto kSpellingsOf = names_of(Enum{});

/// Not a template, so that each entry of a field list costs one call.
[[gnu::noinline]] void add_member(Type& record, const Field& field, const Type& type, const void* whole,
                                  const void* part) {
  record.members.push_back(
      {field, &type,
       static_cast<std::size_t>(static_cast<const char*>(part) - static_cast<const char*>(whole))});
}

template <class T>
void describe_record(Type& type) {
  type.kind = kKindOf<T>;
  if constexpr (requires { T::kName; }) {
    type.name = T::kName;
  }
  if constexpr (requires { T::kHelp; }) {
    type.help = T::kHelp;
  }
  const T whole{};
  auto add = [&]<class Part>(const Part& part, const Field& field) {
    add_member(type, field, type_of<Part>(), &whole, &part);
  };
  T::fields(whole, add);
}

template <class... Kinds>
void describe_variant(Type& type, const std::variant<Kinds...>* /*tag*/) {
  using T = std::variant<Kinds...>;
  type.inner = {&type_of<Kinds>()...};
  type.count = [](const void* value) { return static_cast<const T*>(value)->index(); };
  type.set_count = [](void* value, std::size_t index) { emplace_kind(*static_cast<T*>(value), index); };
  type.item_at = [](void* value, std::size_t /*index*/) {
    return std::visit([](auto& held) -> void* { return &held; }, *static_cast<T*>(value));
  };
}

template <class T>
void describe_container(Type& type) {
  type.inner = {&type_of<typename T::value_type>()};
  if constexpr (kIsA<T, std::optional>) {
    type.count = [](const void* value) -> std::size_t {
      return static_cast<const T*>(value)->has_value() ? 1 : 0;
    };
    type.set_count = [](void* value, std::size_t count) {
      count == 0 ? static_cast<T*>(value)->reset() : static_cast<void>(static_cast<T*>(value)->emplace());
    };
    type.item_at = [](void* value, std::size_t /*index*/) -> void* { return &**static_cast<T*>(value); };
  } else {
    type.count = [](const void* value) { return static_cast<const T*>(value)->size(); };
    type.item_at = [](void* value, std::size_t index) -> void* { return &(*static_cast<T*>(value))[index]; };
    if constexpr (kIsArray<T>) {
      type.length = std::tuple_size_v<T>;
    } else {
      type.set_count = [](void* value, std::size_t count) { *static_cast<T*>(value) = T(count); };
    }
  }
}

template <class T>
Type describe_type() {
  constexpr Shape kShape = shape_of<T>();
  Type type{.shape = kShape, .identity = &typeid(T)};
  if constexpr (kShape == Shape::kChoice) {
    type.choices = kSpellingsOf<T>;
  } else if constexpr (kShape == Shape::kRecord) {
    describe_record<T>(type);
  } else if constexpr (kShape == Shape::kVariant) {
    describe_variant(type, static_cast<const T*>(nullptr));
  } else if constexpr (kShape == Shape::kOptional || kShape == Shape::kList || kShape == Shape::kArray) {
    describe_container<T>(type);
  }
  return type;
}

}  // namespace

const Type* Type::choose(void* value, Kind chosen) const {
  const auto found = std::ranges::find(inner, chosen, &Type::kind);
  if (found == inner.end()) {
    return nullptr;
  }
  set_count(value, found - inner.begin());
  return *found;
}

template <class T>
const Type& type_of() {
  // Never destroyed: a thread of the game may still be in a call while the process exits.
  static const Type& type = *new Type(describe_type<T>());
  return type;
}

template const Type& type_of<Command>();
template const Type& type_of<Event>();
template const Type& type_of<AnyQuery>();
template const Type& type_of<AnyAnswer>();
template const Type& type_of<OtherRecord>();
template const Type& type_of<WorldSetup>();
template const Type& type_of<Overrides>();
template const Type& type_of<Report>();

std::span<const Type* const> record_types() {
  static const auto& types = *[] {
    auto* const all = new std::vector<const Type*>;
    for (const Type* const group : {&type_of<Command>(), &type_of<Event>(), &type_of<AnyQuery>(),
                                    &type_of<AnyAnswer>(), &type_of<OtherRecord>()}) {
      all->insert(all->end(), group->inner.begin(), group->inner.end());
    }
    return all;
  }();
  return types;
}

}  // namespace navsim::host
