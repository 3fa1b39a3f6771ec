#include "grid/refusal.hpp"

namespace navsim {

std::string to_text(Cell cell) {
  const std::string level = cell.z != 0 ? ", " + std::to_string(cell.z) : "";
  return "[" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + level + "]";
}

}  // namespace navsim
