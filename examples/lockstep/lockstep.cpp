// lockstep: two peers play one match, and the game has a bug that makes them disagree. Each then writes its
// flight recording, and `navsim diff host.navflight guest.navflight` finds the bug.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <navsim/flight_recorder.hpp>

namespace {

using namespace navsim;

/// How many ticks a message takes to reach the other peer. Inputs are scheduled that far ahead.
constexpr Tick kDelay = 6;

Setup market() {
  return {.map = map_from_rows({"..........#.........",  //
                                "....................",  //
                                "....................",  //
                                "..........#.........",  //
                                "..........#........."}),
          .npcs = {{.id = NpcId{1}, .name = "guard", .at = position_at(0, 4)},
                   {.id = NpcId{10}, .count = 8, .area = Area{12, 0, 19, 4}, .order = Wander{}}}};
}

enum class Input : std::uint8_t { kDrinkPotion, kCharge };

/// One player's machine.
class Peer {
 public:
  Peer(std::string name, bool is_easy) : name_(std::move(name)), is_easy_(is_easy) {}

  void schedule(Tick tick, Input input) { inputs_[tick].push_back(input); }

  void step() {
    for (const Input input : inputs_[world_.tick() + 1]) {
      world_.apply(command_for(input));
    }
    recorder_.record(world_);
    world_.step();
    digests_[world_.tick()] = world_.digest();
  }

  [[nodiscard]] std::uint64_t digest_of(Tick tick) const { return digests_.at(tick); }

  void write_recording() {
    const std::vector<std::byte> bytes = recorder_.save(world_);
    std::ofstream file(name_ + ".navflight", std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    std::cout << (file ? "wrote " : "could not write ") << name_ << ".navflight\n";
  }

 private:
  [[nodiscard]] Command command_for(Input input) const {
    if (input == Input::kDrinkPotion) {
      // The bug: the difficulty is this player's own preference, and must not reach the simulation.
      return Set{.npc = {"guard"}, .speed = is_easy_ ? 3.75 : 3.5};
    }
    return GoTo{.npc = {"guard"}, .to = position_at(19, 2)};
  }

  std::string name_;
  bool is_easy_;
  World world_{market()};
  FlightRecorder recorder_{600};  // The last ten seconds, at 60 ticks a second.
  std::map<Tick, std::vector<Input>> inputs_;
  std::map<Tick, std::uint64_t> digests_;
};

}  // namespace

int main() try {
  Peer host("host", false);
  Peer guest("guest", true);
  const std::map<Tick, Input> pressed{{994, Input::kDrinkPotion}, {1294, Input::kCharge}};

  for (Tick tick = 1; tick <= 3600; ++tick) {
    for (Peer* const peer : {&host, &guest}) {
      if (pressed.contains(tick)) {
        peer->schedule(tick + kDelay, pressed.at(tick));
      }
      peer->step();
    }
    // Each peer has just received the digest that the other sent a few ticks ago.
    if (const Tick sent = tick - kDelay; sent > 0 && host.digest_of(sent) != guest.digest_of(sent)) {
      std::cout << "tick " << tick << ": the peers disagree about tick " << sent << '\n';
      host.write_recording();
      guest.write_recording();
      return 0;
    }
  }
  std::cout << "the peers agreed to the end\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
