// The commands that start and end visits. Each field is already known to be in its range.
#pragma once

#include "grid/refusal.hpp"
#include "rooms/premises.hpp"

namespace navsim {

[[nodiscard]] Outcome carry_out(const Scene& scene, Premises& premises, const Navigate& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, Premises& premises, const StopNavigation& command);
[[nodiscard]] Outcome carry_out(const Scene& scene, Premises& premises, const Say& command);
/// As for any NPC, and a new status also ends the visit and the routine.
[[nodiscard]] Outcome carry_out(const Scene& scene, Premises& premises, const Set& command);

}  // namespace navsim
