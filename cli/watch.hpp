// A world, drawn in the terminal.
#pragma once

#include <string>

#include <navsim/world.hpp>

#include "console.hpp"

namespace navsim::cli {

/// On a terminal it animates in real time; elsewhere it prints a few frames and does not wait.
class Watch {
 public:
  Watch(std::string title, const World& world, Tick last_tick);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  /// Call it after every step.
  void show(const World& world);

 private:
  void animate(const World& world);
  [[nodiscard]] std::string frame(const World& world, int columns, int rows) const;

  std::string title_;
  Tick first_tick_;
  Tick last_tick_;
  bool is_live_ = output_is_terminal();
  Stopwatch clock_;
  double next_frame_ = 0;
};

}  // namespace navsim::cli
