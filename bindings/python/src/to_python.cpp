// From a C++ struct to its dataclass.
#include <map>

#include "records.hpp"

namespace navsim::python {
namespace {

/// The package's classes. They are never released, since the interpreter may have ended by then.
struct Classes {
  Classes() {
    const nb::module_ base = nb::module_::import_("navsim._base");
    cell = base.attr("Cell");
    point = base.attr("Point");
    area = base.attr("Area");
    const nb::module_ module = nb::module_::import_("navsim.records");
    for (const nb::handle name : module.attr("__all__")) {
      if (const nb::object found = module.attr(name); nb::hasattr(found, "_kind")) {
        records[nb::cast<host::Kind>(found.attr("_kind"))] = found;
      }
    }
  }

  nb::object cell;
  nb::object point;
  nb::object area;
  std::map<host::Kind, nb::object> records;
};

const Classes& classes() {
  // Not a guarded static: an import may let go of the GIL, and another thread would then wait here while it
  // holds it.
  static const Classes* found = nullptr;
  if (found == nullptr) {
    found = new Classes;
  }
  return *found;
}

template <class T>
const T& load(const void* from) {
  return *static_cast<const T*>(from);
}

nb::object new_items(const host::Type& type, const void* from) {
  nb::list items;
  for (std::size_t i = 0, count = type.count(from); i < count; ++i) {
    items.append(new_object(type.item_type(), type.item(from, i)));
  }
  return items;
}

nb::object new_record(const host::Type& type, const void* from) {
  const nb::object& record_class = classes().records.at(type.kind);
  nb::object record = record_class.attr("__new__")(record_class);
  for (const host::Member& member : type.members) {
    nb::setattr(record, new_text(attribute_of(member)), new_object(*member.type, member.in(from)));
  }
  return record;
}

nb::object new_duration(Duration duration) {
  return duration.by_clock ? nb::module_::import_("datetime").attr("timedelta")(0, 0, duration.count)
                           : nb::int_(duration.count);
}

}  // namespace

nb::object new_text(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  nb::object decoded = nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
  if (!decoded) {
    nb::raise_python_error();
  }
  return decoded;
}

nb::object new_object(const host::Type& type, const void* from) {
  using enum host::Shape;
  switch (type.shape) {
    case kBool:
      return nb::bool_(load<bool>(from));
    case kChar:
      return new_text({&load<char>(from), 1});
    case kInt32:
      return nb::int_(load<std::int32_t>(from));
    case kInt64:
      return nb::int_(load<std::int64_t>(from));
    case kUint64:
      return nb::int_(load<std::uint64_t>(from));
    case kId:
      return nb::int_(load<std::uint32_t>(from));
    case kDouble:
      return nb::float_(load<double>(from));
    case kChoice:
      return new_text(type.choices[load<std::uint8_t>(from)]);
    case kText:
      return new_text(load<std::string>(from));
    case kCell: {
      const auto [x, y, z] = load<Cell>(from);
      return classes().cell(x, y, z);
    }
    case kPoint: {
      const auto [x, y, z] = load<Position>(from);
      return classes().point(to_cells(x), to_cells(y), z);
    }
    case kArea: {
      const auto [x0, y0, x1, y1, z] = load<Area>(from);
      return classes().area(x0, y0, x1, y1, z);
    }
    case kDuration:
      return new_duration(load<Duration>(from));
    case kNpcRef: {
      const auto* const name = std::get_if<std::string>(&load<NpcRef>(from));
      return name != nullptr ? new_text(*name)
                             : nb::int_(static_cast<std::uint32_t>(std::get<NpcId>(load<NpcRef>(from))));
    }
    case kOptional:
      return type.count(from) == 0 ? nb::none() : new_object(type.item_type(), type.item(from));
    case kList:
      return new_items(type, from);
    case kArray:
      return nb::tuple(new_items(type, from));
    case kRecord:
      return new_record(type, from);
    case kVariant:
      break;
  }
  return new_record(type.held_type(from), type.item(from));
}

}  // namespace navsim::python
