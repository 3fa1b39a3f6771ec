// From a C++ struct to the C one, in the layout that the caller was compiled with.
#include <cstring>

#include "c_api/codec.hpp"

namespace navsim::c_api {
namespace {

template <class T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, static_cast<const void*>(&value), sizeof(T));
}

class Encoder {
 public:
  Encoder(LayoutVersion version, Arena& arena) : version_(version), arena_(&arena) {}

  /// Of a record, or of the one that a variant holds.
  const std::byte* new_record(const host::Type& type, const void* from) {
    if (type.shape == host::Shape::kVariant) {
      return new_record(type.held_type(from), type.item(from));
    }
    std::byte* const record = allocate(extent_of(type, version_), 1);
    write_record(type, from, record);
    return record;
  }

 private:
  std::byte* allocate(Extent extent, std::size_t count) {
    const std::size_t size = extent.size * count;
    return count == 0 ? nullptr
                      : static_cast<std::byte*>(std::memset(arena_->allocate(size, extent.alignment), 0, size));
  }

  const char* new_text(const std::string& text) {
    if (text.empty()) {
      return "";
    }
    return static_cast<const char*>(
        std::memcpy(arena_->allocate(text.size() + 1, 1), text.c_str(), text.size() + 1));
  }

  void write(const host::Type& type, const void* from, std::byte* to) {
    using enum host::Shape;
    switch (type.shape) {
      case kChoice:
        store(to, std::int32_t{*static_cast<const std::uint8_t*>(from)});
        break;
      case kText:
        store(to, new_text(*static_cast<const std::string*>(from)));
        break;
      case kPoint:
        store(to, to_c(*static_cast<const Position*>(from)));
        break;
      case kNpcRef: {
        const auto& npc = *static_cast<const NpcRef*>(from);
        const auto* const name = std::get_if<std::string>(&npc);
        store(to, name != nullptr ? NavsimNpcRef{0, new_text(*name)}
                                  : NavsimNpcRef{static_cast<std::uint32_t>(std::get<NpcId>(npc)), nullptr});
        break;
      }
      case kList: {
        std::byte* const items = allocate(extent_of(type.item_type(), version_), type.count(from));
        write_items(type, from, items);
        store(to, items);
        store(to + sizeof(void*), type.count(from));
        break;
      }
      case kArray:
        write_items(type, from, to);
        break;
      case kRecord:
        write_record(type, from, to);
        break;
      case kVariant:
        store(to, new_record(type, from));
        break;
      default:  // The same in both languages.
        std::memcpy(to, from, extent_of(type, version_).size);
    }
  }

  void write_items(const host::Type& type, const void* from, std::byte* to) {
    const std::size_t stride = extent_of(type.item_type(), version_).size;
    for (std::size_t i = 0, count = type.count(from); i < count; ++i) {
      write(type.item_type(), type.item(from, i), to + i * stride);
    }
  }

  void write_record(const host::Type& type, const void* from, std::byte* to) {
    store(to, NavsimHead{type.kind, version_});
    for (const Slot& slot : layout_of(type, version_).slots) {
      const void* part = slot.member->in(from);
      if (slot.is_optional()) {
        if (slot.member->type->count(part) == 0) {
          continue;
        }
        part = slot.member->type->item(part);
      }
      if (slot.flag_offset != 0) {
        store(to + slot.flag_offset, true);
      }
      write(*slot.type, part, to + slot.value_offset);
    }
  }

  LayoutVersion version_;
  Arena* arena_;
};

}  // namespace

const NavsimHead* encode(const host::Type& type, const void* value, LayoutVersion version, Arena& arena) {
  return reinterpret_cast<const NavsimHead*>(Encoder(version, arena).new_record(type, value));
}

}  // namespace navsim::c_api
