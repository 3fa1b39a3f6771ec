// A game's own arithmetic, which instantiates the templates that the engine also uses.
#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

glm::vec2 host_steering(glm::vec2 at, glm::vec2 goal, float speed) {  // NOLINT(misc-use-internal-linkage)
  glm::vec2 heading = (goal - at) / std::max(std::sqrt(glm::dot(goal - at, goal - at)), std::abs(speed));
  heading += -at * std::min(speed, 1.0F);
  heading *= std::clamp(speed, 0.0F, 1.0F);
  heading /= speed;
  heading -= goal;
  return heading == at ? goal : heading + at;
}
