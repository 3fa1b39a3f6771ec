// game [FILE]: two peers play one match. One receives an input late, so it rolls back and replays from that
// input's tick. Its match is saved as a scenario, which `navsim run FILE` replays to the same digest.
#include <cstddef>
#include <exception>
#include <iostream>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <navsim/replay.hpp>

namespace {

using namespace navsim;

/// How many ticks late an input may be.
constexpr Tick kWindow = 16;

Setup yard() {
  return {.map = map_from_rows({"......#......",  //
                                ".............",  //
                                "......#......",  //
                                "......#......",  //
                                "............."}),
          .doors = {{.id = "gate", .at = {6, 1}, .state = DoorState::kOpen}},
          .npcs = {{.id = NpcId{1}, .name = "runner", .at = position_at(0, 1)},
                   {.id = NpcId{2}, .name = "guard", .at = position_at(12, 3)}}};
}

/// What one player did in one tick.
struct Input {
  Tick tick;
  int player;
  Command command;
};

/// One player's machine.
class Peer {
 public:
  explicit Peer(const Setup& setup) : game_(setup, "match"), history_(kWindow, game_.world()) {}

  void receive(const Input& input) {
    const Tick now = game_.world().tick();
    if (input.tick < 1 || input.tick <= now - kWindow) {
      throw std::runtime_error("an input came too late to roll back for");
    }
    inputs_[input.tick].emplace(input.player, input.command);
    if (input.tick <= now) {
      game_.roll_back(copy_before(input.tick));
      run_to(now);
    }
  }

  void run_to(Tick last) {
    for (Tick tick = game_.world().tick() + 1; tick <= last; ++tick) {
      copy_before(tick) = game_.world();
      for (const auto& [player, command] : inputs_[tick]) {
        game_.apply(command);
      }
      game_.step();
    }
  }

  [[nodiscard]] const Recorder& game() const { return game_; }

 private:
  World& copy_before(Tick tick) { return history_[static_cast<std::size_t>(tick % kWindow)]; }

  Recorder game_;
  std::vector<World> history_;
  /// By tick and then by player, so that every peer applies them in the same order.
  std::map<Tick, std::multimap<int, Command>> inputs_;
};

bool agree(const char* when, const Peer& first, const Peer& second) {
  const World& one = first.game().world();
  const World& other = second.game().world();
  std::cout << "tick " << one.tick() << ", " << when << ": " << to_hex(one.digest()) << ' '
            << to_hex(other.digest()) << '\n';
  return one.digest() == other.digest() && one.checksum() == other.checksum();
}

}  // namespace

int main(int argc, char** argv) try {
  const Input dash{.tick = 1, .player = 1, .command = GoTo{.npc = {"runner"}, .to = position_at(12, 1)}};
  const Input lock{.tick = 60, .player = 2, .command = SetDoor{.door = "gate", .state = DoorState::kLocked}};
  const Input chase{.tick = 65, .player = 2, .command = Chase{.npc = {"guard"}, .target = "runner"}};

  Peer prompt(yard());
  Peer lagging(yard());
  for (const Input& input : {dash, lock, chase}) {
    prompt.receive(input);
  }
  lagging.receive(dash);
  lagging.receive(chase);

  prompt.run_to(72);
  lagging.run_to(72);
  const bool parted = !agree("one has not heard of the lock", prompt, lagging);

  lagging.receive(lock);
  const bool mended = agree("after its rollback", prompt, lagging);

  prompt.run_to(480);
  lagging.run_to(480);
  const bool stayed = agree("at the end", prompt, lagging);

  lagging.game().save(argc > 1 ? argv[1] : "match.yaml");
  return parted && mended && stayed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
