// What an NPC with a status does when it has no order.
#pragma once

#include "rooms/premises.hpp"

namespace navsim {

void follow_routines(const Scene& scene, const Premises& premises);

}  // namespace navsim
