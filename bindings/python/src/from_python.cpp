// From a dataclass, which may hold anything, to the C++ struct.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <nanobind/stl/string.h>

#include "records.hpp"

namespace navsim::python {
namespace {

class RecordReader {
 public:
  void read(const host::Type& type, nb::handle from, void* to) {
    using enum host::Shape;
    switch (type.shape) {
      case kBool:
        store(to, flag(from));
        break;
      case kChar:
        store(to, symbol(from));
        break;
      case kInt32:
        store(to, whole<std::int32_t>(from));
        break;
      case kInt64:
        store(to, whole<std::int64_t>(from));
        break;
      case kUint64:
        store(to, whole<std::uint64_t>(from));
        break;
      case kId:
        store(to, whole<std::uint32_t>(from));
        break;
      case kDouble:
        store(to, as<double>(from, "a number"));
        break;
      case kChoice:
        store(to, choice(type, from));
        break;
      case kText:
        store(to, text(from));
        break;
      case kCell: {
        const auto [x, y, z] = parts<3>(from, 2, "(x, y) or (x, y, level)");
        store(to, Cell{whole(x), whole(y), whole(z)});
        break;
      }
      case kPoint: {
        const auto [x, y, z] = parts<3>(from, 2, "(x, y) or (x, y, level)");
        store(to, position_at(as<double>(x, "numbers"), as<double>(y, "numbers"), level(z)));
        break;
      }
      case kArea: {
        const auto [x0, y0, x1, y1, z] = parts<5>(from, 4, "(x0, y0, x1, y1), with or without a level");
        store(to, Area{whole(x0), whole(y0), whole(x1), whole(y1), whole(z)});
        break;
      }
      case kDuration:
        store(to, duration(from));
        break;
      case kNpcRef:
        store(to, npc(from));
        break;
      case kOptional:
        type.set_count(to, from.is_none() ? 0 : 1);
        if (!from.is_none()) {
          read(type.item_type(), from, type.item_at(to, 0));
        }
        break;
      case kList:
      case kArray:
        read_items(type, from, to);
        break;
      case kRecord:
        read_members(type, from, to);
        break;
      case kVariant:
        if (const host::Type* const chosen = type.choose(to, kind_of(from))) {
          read_members(*chosen, from, type.item_at(to, 0));
          break;
        }
        refuse_record(from);
    }
  }

 private:
  template <class T>
  static void store(void* to, T value) {
    *static_cast<T*>(to) = std::move(value);
  }

  [[nodiscard]] std::string subject() const { return member_.empty() ? "the argument" : "`" + member_ + "`"; }

  [[nodiscard]] std::string complaint(nb::handle given, const std::string& wanted) const {
    const nb::object shown = nb::module_::import_("reprlib").attr("repr")(given);
    return subject() + " must be " + wanted + ", not " + nb::cast<std::string>(shown);
  }

  [[noreturn]] void refuse_type(nb::handle given, const std::string& wanted) const {
    throw nb::type_error(complaint(given, wanted).c_str());
  }

  [[noreturn]] void refuse_value(nb::handle given, const std::string& wanted) const {
    throw nb::value_error(complaint(given, wanted).c_str());
  }

  [[noreturn]] void refuse_record(nb::handle given) const {
    throw nb::type_error((subject() + " cannot be of type " + nb::inst_name(given).c_str() +
                          "; give one of navsim's dataclasses that belongs here")
                             .c_str());
  }

  template <class T>
  T as(nb::handle from, const char* wanted) const {
    T value{};
    if (!nb::try_cast(from, value)) {
      refuse_type(from, wanted);
    }
    return value;
  }

  [[nodiscard]] bool flag(nb::handle from) const {
    return as<bool>(nb::hasattr(from, "item") ? from.attr("item")() : nb::borrow(from), "True or False");
  }

  /// 3.0 counts, since a row of positions has its level as a float.
  template <class T = std::int32_t>
  [[nodiscard]] T whole(nb::handle from) const {
    const bool is_index = PyIndex_Check(from.ptr()) != 0;
    const double real = is_index ? 0 : as<double>(from, "a whole number");
    T value{};
    if (!std::isfinite(real) || real != std::floor(real) || !nb::try_cast(nb::int_(from), value)) {
      refuse_value(from, "a whole number from " + std::to_string(std::numeric_limits<T>::min()) + " to " +
                             std::to_string(std::numeric_limits<T>::max()));
    }
    return value;
  }

  [[nodiscard]] std::int32_t level(nb::handle from) const {
    RecordReader part;
    part.member_ = member_ + "[2]";
    return part.whole(from);
  }

  [[nodiscard]] std::string text(nb::handle from) const {
    auto value = as<std::string>(from, "text");
    if (value.find('\0') != std::string::npos) {
      refuse_value(from, "text with no zero character");
    }
    return value;
  }

  [[nodiscard]] NpcRef npc(nb::handle from) const {
    if (nb::isinstance<nb::str>(from)) {
      return text(from);
    }
    if (nb::isinstance<nb::bool_>(from) || !nb::hasattr(from, "__float__")) {
      refuse_type(from, "an NPC's id, name or tag");
    }
    return NpcId{whole<std::uint32_t>(from)};
  }

  [[nodiscard]] char symbol(nb::handle from) const {
    const std::string value = text(from);
    if (value.size() != 1) {
      refuse_value(from, "one ASCII character");
    }
    return value.front();
  }

  [[nodiscard]] std::uint8_t choice(const host::Type& type, nb::handle from) const {
    const std::string word = text(from);
    const auto found = std::ranges::find(type.choices, word);
    if (found == type.choices.end()) {
      throw nb::value_error(
          (subject() + " has no choice `" + word + "`; " + suggest(word, type.choices)).c_str());
    }
    return static_cast<std::uint8_t>(found - type.choices.begin());
  }

  /// A float is refused: it is more likely to be meant as seconds than as ticks.
  [[nodiscard]] Duration duration(nb::handle from) const {
    if (PyIndex_Check(from.ptr()) != 0) {
      return Duration::ticks(whole<Tick>(from));
    }
    const nb::object timedelta = nb::module_::import_("datetime").attr("timedelta");
    if (!nb::isinstance(from, timedelta)) {
      refuse_type(from, "an int of ticks, or a timedelta");
    }
    return {whole<std::int64_t>(from.floor_div(timedelta(0, 0, 1))), true};
  }

  [[nodiscard]] static bool is_collection(nb::handle from) {
    return !nb::isinstance<nb::str>(from) && !nb::isinstance<nb::bytes>(from) && nb::hasattr(from, "__iter__");
  }

  /// Those past `fewest` may be left out, and are then 0.
  template <std::size_t kMost>
  std::array<nb::object, kMost> parts(nb::handle from, std::size_t fewest, const char* wanted) const {
    if (!is_collection(from)) {
      refuse_type(from, wanted);
    }
    const nb::tuple given(from);
    if (given.size() < fewest || given.size() > kMost) {
      refuse_value(from, wanted);
    }
    std::array<nb::object, kMost> all;
    for (std::size_t i = 0; i < kMost; ++i) {
      all.at(i) = i < given.size() ? nb::object(given[i]) : nb::int_(0);
    }
    return all;
  }

  /// One name or NPC stands for a list of one, as in a scenario.
  void read_items(const host::Type& type, nb::handle from, void* to) {
    const host::Shape shape = type.item_type().shape;
    if (!is_collection(from) && shape != host::Shape::kText && shape != host::Shape::kNpcRef) {
      refuse_type(from, "a list");
    }
    const nb::tuple items = is_collection(from) ? nb::tuple(from) : nb::make_tuple(from);
    if (type.shape == host::Shape::kList) {
      type.set_count(to, items.size());
    } else if (items.size() != type.length) {
      refuse_value(from, std::to_string(type.length) + " numbers");
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      read(type.item_type(), items[i], type.item_at(to, i));
    }
  }

  [[nodiscard]] static host::Kind kind_of(nb::handle from) {
    host::Kind kind = 0;
    return nb::try_cast(nb::getattr(from.type(), "_kind", nb::none()), kind) ? kind : 0;
  }

  void read_members(const host::Type& type, nb::handle from, void* to) {
    if (kind_of(from) != type.kind) {
      refuse_record(from);
    }
    const std::string outer = member_;
    for (const host::Member& member : type.members) {
      member_ = attribute_of(member);
      const nb::object value = nb::getattr(from, member_.c_str());
      // An NPC's first order names no NPC.
      if (outer != "order" || member_ != "npc" || !value.is_none()) {
        read(*member.type, value, member.in(to));
      }
    }
    member_ = outer;
  }

  std::string member_;  ///< The one that is being read.
};

}  // namespace

void read_record(const host::Type& type, nb::handle from, void* to) { RecordReader().read(type, from, to); }

}  // namespace navsim::python
