// A small seeded world that uses every feature of NPCs, and a host that sends it random commands.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include <navsim/world.hpp>

namespace navsim::test {

class RandomGame {
 public:
  explicit RandomGame(std::uint64_t seed);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  /// The commands for the next tick. They depend on the seed alone, and some will be rejected.
  [[nodiscard]] std::vector<Command> next_commands();

 private:
  int below(int bound) { return static_cast<int>(random_() % static_cast<std::uint64_t>(bound)); }
  bool one_in(int odds) { return below(odds) == 0; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  void choose_settings();
  void draw_map();
  char& cell(Cell at);
  Cell any_cell();
  Position any_point();
  NpcId any_npc() { return static_cast<NpcId>(1 + below(last_id_)); }
  Squad any_squad();
  Order any_order();
  SpawnNpc new_npc();
  Command npc_command();
  Command map_command();
  Command strategy_command();
  AddLink any_link();
  std::string any_role();

  std::mt19937_64 random_;
  Setup setup_;
  int last_id_ = 0;
};

}  // namespace navsim::test
