// The routes of `navsim serve`.
#pragma once

#include "server/http.hpp"
#include "server/live_world.hpp"

namespace navsim::toolkit {

/// Routes a request. It waits for the world's thread, so it must be called on another.
[[nodiscard]] Reply answer(LiveWorld& live, const Request& request);

}  // namespace navsim::toolkit
