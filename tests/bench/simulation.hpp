// Seeded noise, for measuring how often a statistical verdict is right.
#pragma once

#include <cmath>
#include <cstdlib>
#include <numbers>
#include <random>
#include <string>

namespace navsim::test {

/// The standard distributions differ from one library to the next; the engine's raw output does not.
class Noise {
 public:
  [[nodiscard]] double uniform() { return (static_cast<double>(engine_()) + 0.5) / 0x1p32; }
  [[nodiscard]] double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  /// Student's t with three degrees of freedom.
  [[nodiscard]] double heavy() {
    double squares = 0;
    for (int i = 0; i < 3; ++i) {
      squares += std::pow(normal(), 2);
    }
    return normal() / std::sqrt(squares / 3);
  }

 private:
  std::mt19937 engine_{1};
};

/// NAVSIM_TRIALS asks for the larger samples behind the manual's figures.
[[nodiscard]] inline int simulated_trials(int usual) {
  const char* const asked = std::getenv("NAVSIM_TRIALS");
  return asked == nullptr ? usual : std::stoi(asked);
}

}  // namespace navsim::test
