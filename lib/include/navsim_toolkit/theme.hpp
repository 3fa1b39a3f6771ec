// The two colour schemes of pictures and of the viewer.
#pragma once

#include <cstdint>

#include <navsim/types.hpp>

namespace navsim::toolkit {

enum class Theme : std::uint8_t { kLight, kDark };
constexpr auto names_of(Theme /*tag*/) { return spellings("light", "dark"); }

}  // namespace navsim::toolkit
