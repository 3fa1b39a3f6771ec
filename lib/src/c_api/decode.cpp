// From a caller's C struct, which may hold anything, to the C++ one.
#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "c_api/codec.hpp"

namespace navsim::c_api {
namespace {

/// No list that a world takes is longer, so a larger count is garbage.
constexpr std::size_t kLongestList = kMaxMapCells;

template <class T>
T load(const std::byte* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof value);
  return value;
}

class Decoder {
 public:
  explicit Decoder(LayoutVersion version) : version_(version) {}

  void read(const host::Type& type, const std::byte* from, void* to) {
    using enum host::Shape;
    switch (type.shape) {
      case kBool:
        *static_cast<bool*>(to) = *from != std::byte{0};
        break;
      case kChoice:
        read_choice(type, load<std::int32_t>(from), to);
        break;
      case kText:
        if (const char* const text = load<const char*>(from)) {
          *static_cast<std::string*>(to) = text;
        }
        break;
      case kPoint: {
        const auto point = load<NavsimPoint>(from);
        *static_cast<Position*>(to) = position_at(point.x, point.y, point.z);
        break;
      }
      case kDuration:
        *static_cast<Duration*>(to) = {load<std::int64_t>(from),
                                       from[offsetof(NavsimDuration, by_clock)] != std::byte{0}};
        break;
      case kNpcRef: {
        const auto npc = load<NavsimNpcRef>(from);
        *static_cast<NpcRef*>(to) = npc.name != nullptr ? NpcRef(npc.name) : NpcRef(NpcId{npc.id});
        break;
      }
      case kList:
        read_list(type, load<const std::byte*>(from), load<std::size_t>(from + sizeof(void*)), to);
        break;
      case kArray:
        read_items(type, from, type.length, to);
        break;
      case kRecord:
        read_record(type, from, to);
        break;
      case kVariant:
        read_alternative(type, load<const std::byte*>(from), to);
        break;
      default:  // The same in both languages.
        std::memcpy(to, from, extent_of(type, version_).size);
    }
  }

  void read_alternative(const host::Type& variant, const std::byte* from, void* to) {
    const host::Type* const chosen = variant.choose(to, load<NavsimHead>(from).kind);
    if (chosen == nullptr) {
      fail("is of a kind that cannot be used here");
    }
    read_record(*chosen, from, variant.item_at(to, 0));
  }

 private:
  [[noreturn]] void fail(const std::string& fault) const {
    throw std::invalid_argument((member_.empty() ? "the struct " : "`" + std::string(member_) + "` ") + fault);
  }

  void read_choice(const host::Type& type, std::int32_t index, void* to) const {
    if (index < 0 || index >= std::ssize(type.choices)) {
      fail("has no choice number " + std::to_string(index));
    }
    *static_cast<std::uint8_t*>(to) = static_cast<std::uint8_t>(index);
  }

  void read_list(const host::Type& type, const std::byte* items, std::size_t count, void* to) {
    if (count > kLongestList || (items == nullptr && count != 0)) {
      fail("is null or too long for its count of " + std::to_string(count));
    }
    type.set_count(to, count);
    read_items(type, items, count, to);
  }

  void read_items(const host::Type& type, const std::byte* items, std::size_t count, void* to) {
    const std::size_t stride = extent_of(type.item_type(), version_).size;
    for (std::size_t i = 0; i < count; ++i) {
      read(type.item_type(), items + i * stride, type.item_at(to, i));
    }
  }

  /// A value whose flag was forgotten would otherwise be dropped without a word.
  [[nodiscard]] bool is_present(const Slot& slot, const std::byte* record) const {
    const std::byte* const value = record + slot.value_offset;
    if (slot.flag_offset == 0) {
      return load<const void*>(value) != nullptr;
    }
    if (record[slot.flag_offset] != std::byte{0}) {
      return true;
    }
    if (!is_blank(*slot.type, value)) {
      fail("is set, but `has_" + std::string(member_) + "` is false");
    }
    return false;
  }

  /// It looks at no padding, which a copy of a struct need not keep.
  [[nodiscard]] bool is_blank(const host::Type& type, const std::byte* value) const {
    std::size_t size = extent_of(type, version_).size;
    if (type.shape == host::Shape::kNpcRef) {
      return load<NavsimNpcRef>(value).id == 0 && load<NavsimNpcRef>(value).name == nullptr;
    }
    size = type.shape == host::Shape::kPoint ? offsetof(NavsimPoint, z) : size;
    size = type.shape == host::Shape::kDuration ? offsetof(NavsimDuration, by_clock) : size;
    return std::all_of(value, value + size, [](std::byte part) { return part == std::byte{0}; });
  }

  void read_record(const host::Type& type, const std::byte* from, void* to) {
    if (const auto head = load<NavsimHead>(from); head.kind != type.kind || head.layout != version_) {
      fail("was not made by its navsim_default_ function");
    }
    const std::string_view outer = member_;
    for (const Slot& slot : layout_of(type, version_).slots) {
      member_ = slot.member->field.name;
      void* part = slot.member->in(to);
      if (slot.is_optional()) {
        if (!is_present(slot, from)) {
          continue;
        }
        slot.member->type->set_count(part, 1);
        part = slot.member->type->item_at(part, 0);
      }
      read(*slot.type, from + slot.value_offset, part);
    }
    member_ = outer;
  }

  LayoutVersion version_;
  std::string_view member_;  ///< The one that is being read.
};

}  // namespace

void decode(const host::Type& type, const void* record, void* value) {
  if (record == nullptr) {
    throw std::invalid_argument("the struct is null");
  }
  const auto* const from = static_cast<const std::byte*>(record);
  const LayoutVersion version = load<NavsimHead>(from).layout;
  require_layout(version);
  if (Decoder decoder(version); type.shape == host::Shape::kVariant) {
    decoder.read_alternative(type, from, value);
  } else {
    decoder.read(type, from, value);
  }
}

}  // namespace navsim::c_api
