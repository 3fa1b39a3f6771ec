// The routes of `navsim serve`.
#pragma once

#include <string>

#include "server/http.hpp"
#include "server/live_world.hpp"

namespace navsim::toolkit {

/// Routes a request. It waits for the world's thread, so it must be called on another.
[[nodiscard]] Reply answer(LiveWorld& live, const Request& request);

/// Tool definitions for a language model, as JSON.
[[nodiscard]] std::string tools_json(const World& world);

}  // namespace navsim::toolkit
