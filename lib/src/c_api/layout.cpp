#include "c_api/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include <navsim/navsim.h>

namespace navsim::c_api {
namespace {

using host::Shape;
using host::Type;

static_assert(NAVSIM_LAYOUT == kWorldSnapshotVersion, "run bindings/generate");

template <class T>
constexpr Extent kExtent{sizeof(T), alignof(T)};

std::size_t aligned(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

Layout lay_out(const Type& record, LayoutVersion version) {
  Layout layout{.extent = kExtent<NavsimHead>, .slots = {}};
  const auto place = [&whole = layout.extent](Extent part) {
    const std::size_t offset = aligned(whole.size, part.alignment);
    whole = {offset + part.size, std::max(whole.alignment, part.alignment)};
    return offset;
  };
  for (LayoutVersion added_in = 1; added_in <= version; ++added_in) {
    for (const host::Member& member : record.members) {
      if (member.field.first_version == added_in) {
        const bool is_optional = member.type->shape == Shape::kOptional;
        const Type& type = is_optional ? member.type->item_type() : *member.type;
        const bool has_flag = is_optional && type.shape != Shape::kText && type.shape != Shape::kVariant;
        const std::size_t flag_offset = has_flag ? place(kExtent<bool>) : 0;
        const Extent extent =
            type.shape == Shape::kRecord ? lay_out(type, version).extent : extent_of(type, version);
        layout.slots.push_back({&member, &type, flag_offset, place(extent)});
      }
    }
  }
  layout.extent.size = aligned(layout.extent.size, layout.extent.alignment);
  return layout;
}

}  // namespace

void require_layout(LayoutVersion version) {
  if (version < 1 || version > NAVSIM_LAYOUT) {
    throw std::invalid_argument(
        "the struct was not made by its navsim_default_ function, or navsim.h is newer than this library");
  }
}

const Layout& layout_of(const Type& record, LayoutVersion version) {
  static const auto& layouts = *[] {
    auto* const all = new std::map<host::Kind, std::array<Layout, NAVSIM_LAYOUT>>;
    for (const Type* const type : host::record_types()) {
      for (LayoutVersion each = 1; each <= NAVSIM_LAYOUT; ++each) {
        (*all)[type->kind].at(each - 1) = lay_out(*type, each);
      }
    }
    return all;
  }();
  return layouts.at(record.kind).at(version - 1);
}

Extent extent_of(const Type& type, LayoutVersion version) {
  switch (type.shape) {
    case Shape::kBool:
    case Shape::kChar:
      return kExtent<char>;
    case Shape::kInt32:
    case Shape::kId:
    case Shape::kChoice:
      return kExtent<std::int32_t>;
    case Shape::kInt64:
    case Shape::kUint64:
    case Shape::kDouble:
      return kExtent<std::int64_t>;
    case Shape::kText:
    case Shape::kVariant:
      return kExtent<const void*>;
    case Shape::kCell:
      return kExtent<NavsimCell>;
    case Shape::kPoint:
      return kExtent<NavsimPoint>;
    case Shape::kArea:
      return kExtent<NavsimArea>;
    case Shape::kDuration:
      return kExtent<NavsimDuration>;
    case Shape::kNpcRef:
      return kExtent<NavsimNpcRef>;
    case Shape::kList:
      return {sizeof(const void*) + sizeof(std::size_t), alignof(const void*)};
    case Shape::kArray: {
      const Extent item = extent_of(type.item_type(), version);
      return {item.size * type.length, item.alignment};
    }
    case Shape::kRecord:
      return layout_of(type, version).extent;
    case Shape::kOptional:
      break;
  }
  throw std::logic_error("only a member can be optional");
}

}  // namespace navsim::c_api
